#include "io/import/imported_values.h"

#include <algorithm>
#include <set>

namespace ember::io {

void setImportedProperty(model::Object& object, const std::string& path,
                         const model::Value& value) {
    object.setValue(*model::PropertyPath::find(object.kind(), path), value);
}

void setImportedNumber(model::Object& object, const std::string& path, double number) {
    if (std::isfinite(number))
        setImportedProperty(
            object, path,
            model::PropertyPath::find(object.kind(), path)->property().clamped(number));
}

std::vector<const rigs::Clip*> compatibleClips(const std::vector<rigs::Clip>& clips) {
    std::set<std::pair<rigs::ClipChannel::TargetPath, std::size_t>> animated;
    const auto isTaken = [&](const rigs::ClipChannel& channel) {
        return animated.contains({channel.path, channel.index});
    };
    std::vector<const rigs::Clip*> compatible;
    for (const rigs::Clip& clip : clips) {
        if (std::ranges::any_of(clip.channels, isTaken))
            continue;
        for (const rigs::ClipChannel& channel : clip.channels)
            animated.emplace(channel.path, channel.index);
        compatible.push_back(&clip);
    }
    return compatible;
}

} // namespace ember::io
