#include "io/asset_loader.h"

#include "algo/sprites.h"
#include "core/hash.h"
#include "core/text.h"
#include "io/files.h"
#include "io/image_file.h"
#include "sim/behaviour.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr std::size_t largestImageBytes = std::size_t{512} << 20U;

/// The slots of `object` that name a file on disk, with its path.
std::vector<std::pair<Slot, std::string>> filesOf(const Object& object) {
    std::vector<std::pair<Slot, std::string>> files;
    for (const Slot& slot : slotsOfType(object, ValueType::File)) {
        const std::string path = object.value(slot).as<std::string>();
        if (!slot.property().isOption(path))
            files.emplace_back(slot, path);
    }
    return files;
}

} // namespace

DocumentPtr AssetLoader::complete(const DocumentPtr& document) {
    Assets needed;
    for (const ObjectPtr& object : document->objects()) {
        for (const auto& [slot, path] : filesOf(*object)) {
            if (!byPath_.contains(path))
                byPath_.emplace(path, load(path));
            needed.insert(*byPath_.find(path));
        }
    }
    byPath_ = needed;
    if (needed == document->assets())
        return document;

    Document completed = *document;
    completed.setAssets(std::move(needed));
    return publish(std::move(completed));
}

Asset AssetLoader::load(const std::string& path) {
    const Result<std::string> bytes = readFile(matchCase(path), largestImageBytes);
    if (!bytes)
        return {placeholderImage(), bytes.error().cause};

    std::weak_ptr<const Image>& known = byContent_[Hasher().text(*bytes).result()];
    if (ImagePtr image = known.lock())
        return {image, {}};

    Result<Image> decoded = decodeImage(*bytes);
    if (!decoded)
        return {placeholderImage(), decoded.error().cause};
    const ImagePtr image = std::make_shared<Image>(std::move(*decoded));
    known = image;
    return {image, {}};
}

std::vector<Fault> findWarnings(const Document& document) {
    std::vector<Fault> warnings;
    for (std::size_t i = 0; i < document.objects().size(); ++i) {
        const Object& object = *document.objects()[i];
        for (const auto& [slot, path] : filesOf(object)) {
            const std::string& problem = document.assets().at(path).problem;
            if (!problem.empty()) {
                warnings.push_back(
                    {i, slot.path(),
                     fmt::format("{} {}; a placeholder is shown{}", path, problem,
                                 suggestion(split(path, '/').back(), slot.property().options))});
            }
        }
        for (const auto& [path, cause] : behaviourOf(object).doubts(object))
            warnings.push_back({i, path, cause});
    }
    return warnings;
}

} // namespace ember
