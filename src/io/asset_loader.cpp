#include "io/asset_loader.h"

#include "algo/sprites.h"
#include "core/hash.h"
#include "core/text.h"
#include "io/files.h"
#include "io/image_file.h"
#include "io/sound_file.h"
#include "sim/behaviour.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr std::size_t largestAssetBytes = std::size_t{512} << 20U;

/// The slots of `object` that name a file on disk.
std::vector<std::pair<Slot, AssetKey>> filesOf(const Object& object) {
    std::vector<std::pair<Slot, AssetKey>> files;
    for (const Slot& slot : slotsOfType(object, ValueType::File)) {
        const std::string path = object.value(slot).as<std::string>();
        if (!slot.property().isOption(path))
            files.emplace_back(slot, AssetKey(slot.property().media, path));
    }
    return files;
}

Asset unreadable(Media media, const Error& error) {
    if (media == Media::Image)
        return {.image = placeholderImage(), .problem = error.cause + "; a placeholder is shown"};
    return {.problem = error.cause + "; there will be silence"};
}

Asset decodeAsset(Media media, const std::string& bytes) {
    if (media == Media::Image) {
        Result<Image> image = decodeImage(bytes);
        return image ? Asset{.image = std::make_shared<Image>(std::move(*image))}
                     : unreadable(media, image.error());
    }
    Result<Sound> sound = decodeSound(bytes);
    return sound ? Asset{.sound = std::make_shared<Sound>(std::move(*sound))}
                 : unreadable(media, sound.error());
}

void addWarnings(const Document& document, const Object& object, std::optional<std::size_t> index,
                 std::vector<Fault>& warnings) {
    for (const auto& [slot, key] : filesOf(object)) {
        if (const std::string& problem = document.assets().at(key).problem; !problem.empty()) {
            warnings.push_back(
                {index, slot.path(),
                 fmt::format("{} {}{}", key.second, problem,
                             suggestion(split(key.second, '/').back(), slot.property().options))});
        }
    }
    for (const auto& [path, cause] : behaviourOf(object).doubts(object))
        warnings.push_back({index, path, cause});
}

} // namespace

DocumentPtr AssetLoader::complete(const DocumentPtr& document) {
    Assets needed;
    const auto gather = [&](const Object& object) {
        for (const auto& [slot, key] : filesOf(object)) {
            if (!byPath_.contains(key))
                byPath_.emplace(key, load(key));
            needed.insert(*byPath_.find(key));
        }
    };
    gather(document->scene());
    for (const ObjectPtr& object : document->objects())
        gather(*object);

    byPath_ = needed;
    std::erase_if(byContent_, [](const auto& entry) {
        return entry.second.image.use_count() + entry.second.sound.use_count() <= 1;
    });
    if (needed == document->assets())
        return document;

    Document completed = *document;
    completed.setAssets(std::move(needed));
    return publish(std::move(completed));
}

Asset AssetLoader::load(const AssetKey& key) {
    const auto& [media, path] = key;
    const Result<std::string> bytes = readFile(matchCase(path), largestAssetBytes);
    if (!bytes)
        return unreadable(media, bytes.error());

    const std::uint64_t hash = Hasher().value(media).text(*bytes).result();
    if (!byContent_.contains(hash))
        byContent_.emplace(hash, decodeAsset(media, *bytes));
    return byContent_.at(hash);
}

std::vector<Fault> findWarnings(const Document& document) {
    std::vector<Fault> warnings;
    addWarnings(document, document.scene(), std::nullopt, warnings);
    for (std::size_t i = 0; i < document.objects().size(); ++i)
        addWarnings(document, *document.objects()[i], i, warnings);
    return warnings;
}

} // namespace ember
