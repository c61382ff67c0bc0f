#include "cli/jobs/outputs.h"

#include "core/hash.h"
#include "io/files.h"
#include "io/scene_file.h"

#include <fmt/format.h>

#include <filesystem>

namespace ember {
namespace {

/// Where the last run of `#` begins.
std::size_t numberPlaceIn(const std::string& output) {
    return output.find_last_not_of('#', output.rfind('#')) + 1;
}

} // namespace

bool isSequence(const std::string& output) {
    return output.find('#', output.rfind('/') + 1) != std::string::npos;
}

std::string outputForFrame(const std::string& output, std::int64_t frame) {
    if (!isSequence(output))
        return output;
    const std::size_t begin = numberPlaceIn(output);
    const std::size_t end = output.rfind('#') + 1;
    return fmt::format("{}{:0{}}{}", output.substr(0, begin), frame, end - begin,
                       output.substr(end));
}

std::string outputWith(const ExportSettings& settings, const std::string& word) {
    const std::string& output = settings.output;
    const std::size_t place =
        settings.isFrames() && isSequence(output) ? numberPlaceIn(output) : output.rfind('.') + 1;
    return fmt::format("{}{}.{}", output.substr(0, place), word, output.substr(place));
}

std::string withExtension(const std::string& path, const std::string& extension) {
    return std::filesystem::path(path).replace_extension(extension);
}

glm::ivec2 frameSizeOf(const ExportSettings& settings) {
    if (!settings.isSheet())
        return settings.size();
    return settings.size() / glm::ivec2(settings.columns, settings.rows) -
           2 * static_cast<int>(settings.padding);
}

std::vector<std::string> mainOutputsOf(const ExportSettings& settings) {
    if (settings.isFrames()) {
        constexpr std::int64_t mostListed = 20'000;
        std::vector<std::string> frames(
            std::clamp<std::int64_t>(settings.frames().count(), 0, mostListed));
        for (std::int64_t i = 0; i < std::ssize(frames); ++i)
            frames[i] = outputForFrame(settings.output, settings.firstFrame + i);
        return frames;
    }

    std::vector<std::string> outputs{settings.output};
    if (settings.segments)
        outputs.insert(outputs.end(),
                       {outputWith(settings, "intro"), outputWith(settings, "outro")});
    if (!settings.isSheet())
        return outputs;

    for (const std::string& image : std::vector(outputs)) {
        outputs.push_back(withExtension(image, "json"));
        if (settings.motionVectors)
            outputs.push_back(withExtension(image, "motion.png"));
    }
    if (settings.godot != ExportSettings::Godot::None)
        outputs.push_back(withExtension(settings.output, "tres"));
    return outputs;
}

std::optional<std::string> inputAmongOutputs(const ExportJob& job) {
    std::vector<std::string> inputs{job.scenePath};
    for (const auto& [key, asset] : job.document->assets())
        inputs.push_back(key.path);

    const std::string& output = job.settings.output;
    const std::string absolute =
        absolutePath(std::filesystem::path(output).filename(), folderOf(output));
    std::vector<std::string> replaced = mainOutputsOf(job.settings);
    std::erase_if(replaced, std::not_fn(fileExists));
    for (const std::string& input : inputs) {
        if (isSequence(input) && input == absolute)
            return input;
        for (const std::string& written : replaced) {
            if (std::error_code ignored; std::filesystem::equivalent(input, written, ignored))
                return input;
        }
    }
    return std::nullopt;
}

std::string keptFramesFolder(const ExportJob& job) {
    ExportSettings unnamed = job.settings;
    unnamed.name.clear();
    unnamed.output.clear();
    Document described = *job.document;
    described.modify(sceneId,
                     [&](Object& scene) { scene.stored<SceneSettings>().exports = {unnamed}; });

    Hasher hasher;
    hasher.text(writeScene(described, folderOf(job.settings.output)));
    for (const auto& [key, asset] : described.assets()) {
        if (asset.picture.sheet)
            hasher.values(asset.picture.sheet->pixels);
        if (asset.mesh)
            hasher.values(asset.mesh->vertices);
    }
    return fmt::format("{}.frames-{:08x}", job.settings.output, hasher.result() >> 32U);
}

} // namespace ember
