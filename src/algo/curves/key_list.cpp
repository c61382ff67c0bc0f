#include "algo/curves/key_list.h"

#include <algorithm>

namespace ember::curves {

KeyList::KeyList(const std::vector<Key>& keys) {
    const bool hasComponents = std::ranges::any_of(keys, [](const Key& key) {
        return key.value.y != 0 || key.value.z != 0 || key.value.w != 0;
    });
    const bool hasHandles =
        std::ranges::any_of(keys, [](const Key& key) { return key.in || key.out; });

    Storage storage;
    storage.points.reserve(keys.size());
    for (const Key& key : keys) {
        if (const Style style{key.interpolation, key.easing, key.handleType};
            storage.styles.empty() || storage.styles.back() != style)
            storage.styles.push_back(style);
        if (storage.styles.size() > 1) {
            storage.styleIndices.resize(storage.points.size());
            storage.styleIndices.push_back(static_cast<std::uint32_t>(storage.styles.size() - 1));
        }
        storage.points.push_back({key.time, key.value.x});
        if (hasComponents)
            storage.otherComponents.emplace_back(key.value.y, key.value.z, key.value.w);
        if (hasHandles)
            storage.handles.emplace_back(key.in, key.out);
    }
    storage_ = std::make_shared<const Storage>(std::move(storage));
    points_ = storage_->points;
}

std::size_t KeyList::indexAt(Ticks time) const {
    std::size_t index = 0;
    for (std::size_t left = size(); left > 1; left -= left / 2)
        index += points_[index + left / 2].time <= time ? left / 2 : 0;
    return index;
}

std::size_t KeyList::commonPrefixWith(const KeyList& other) const {
    std::size_t count = points_.data() == other.points_.data() ? std::min(size(), other.size()) : 0;
    while (count < std::min(size(), other.size()) && (*this)[count] == other[count])
        ++count;
    return count;
}

KeyList KeyList::slice(std::size_t begin, std::size_t end) const {
    KeyList part = *this;
    part.first_ += begin;
    part.points_ = points_.subspan(begin, end - begin);
    return part;
}

std::vector<Key> KeyList::toVector() const {
    std::vector<Key> keys;
    keys.reserve(size());
    for (const Key& key : *this)
        keys.push_back(key);
    return keys;
}

} // namespace ember::curves
