#include "export/outputs.h"

#include "core/utf8_path.h"
#include "export/fingerprint.h"
#include "export/sheet_pass.h"
#include "io/files/file_reference.h"

#include <fmt/format.h>

namespace ember::exports {
namespace {

/// Where the last run of `#` begins.
std::size_t frameNumberOffset(const std::string& output) {
    return output.find_last_not_of('#', output.rfind('#')) + 1;
}

void addSequence(const std::string& output, FrameRange numbers, std::vector<std::string>& files) {
    files.push_back(outputForFrame(output, numbers.first));
    for (const auto& frame : existingFramesOf(output)) {
        if (frame.first > numbers.first && frame.first < numbers.last)
            files.push_back(outputForFrame(output, frame.first));
    }
    files.push_back(outputForFrame(output, numbers.last));
}

} // namespace

bool isSequence(const std::string& output) {
    return pathToUtf8(pathFromUtf8(output).filename()).find('#') != std::string::npos;
}

std::string outputForFrame(const std::string& output, std::int64_t frame) {
    if (!isSequence(output))
        return output;
    const std::size_t begin = frameNumberOffset(output);
    const std::size_t end = output.rfind('#') + 1;
    return fmt::format("{}{:0{}}{}", output.substr(0, begin), frame, end - begin,
                       output.substr(end));
}

std::string outputWithSuffix(const model::ExportSettings& settings, const std::string& suffix) {
    const std::string& output = settings.output;
    const std::size_t offset = settings.isImageSequence() && isSequence(output)
                                   ? frameNumberOffset(output)
                                   : output.rfind('.') + 1;
    return fmt::format("{}{}.{}", output.substr(0, offset), suffix, output.substr(offset));
}

std::string withExtension(const std::string& path, const std::string& extension) {
    return pathToUtf8(pathFromUtf8(path).replace_extension(extension));
}

glm::ivec2 frameSizeOf(const model::ExportSettings& settings) {
    if (!settings.isSheet())
        return settings.size();
    return settings.size() / glm::ivec2(settings.columns, settings.rows) -
           2 * static_cast<int>(settings.padding);
}

std::map<std::int64_t, std::string> existingFramesOf(const std::string& output) {
    return isSequence(output) ? io::framesOfSequence(output)
                              : std::map<std::int64_t, std::string>();
}

std::vector<std::string> outputFilesOf(const model::ExportSettings& settings) {

    std::vector<std::string> outputs{settings.output};
    if (settings.isPack())
        outputs.push_back(withExtension(settings.output, "bin"));
    if (settings.segments)
        outputs.insert(outputs.end(),
                       {outputWithSuffix(settings, "intro"), outputWithSuffix(settings, "outro")});
    if (!settings.isSheet())
        return outputs;

    for (const std::string& image : std::vector(outputs)) {
        outputs.push_back(withExtension(image, "json"));
        for (const SheetPass pass : writtenPassesOf(settings)) {
            if (pass != SheetPass::Color)
                outputs.push_back(pathOf(pass, image));
        }
    }
    if (settings.godot != model::ExportSettings::GodotVersion::None)
        outputs.push_back(withExtension(settings.output, "tres"));
    return outputs;
}

std::vector<std::string> outputsToCheck(const model::ExportSettings& settings) {
    if (!settings.hasFileForEachFrame())
        return outputFilesOf(settings);

    std::vector<std::string> files;
    addSequence(settings.output, settings.frameRange(), files);
    if (settings.segments) {
        // The intro's and outro's lengths are known only once the loop has been planned.
        constexpr FrameRange anyLength{0, 100'000'000};
        for (const char* segment : {"intro", "outro"})
            addSequence(outputWithSuffix(settings, segment), anyLength, files);
    }
    return files;
}

std::string frameCacheFolder(const ExportJob& job) {
    return fmt::format("{}.frames-{:08x}", job.settings.output, fingerprintOf(job) >> 32U);
}

} // namespace ember::exports
