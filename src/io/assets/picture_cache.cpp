#include "io/assets/picture_cache.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t sharedPictureBytes = std::size_t{384} << 20U;

/// The minimum cost of an entry, so that tiny images cannot make the list long.
constexpr std::size_t leastPictureBytes = std::size_t{64} << 10U;

std::size_t costOf(const Image& picture) {
    return std::max(picture.pixels.size() * sizeof(glm::u8vec4), leastPictureBytes);
}

} // namespace

PictureCache& PictureCache::shared() {
    static PictureCache cache(sharedPictureBytes);
    return cache;
}

ImagePtr PictureCache::find(std::uint64_t key) {
    const std::lock_guard lock(mutex_);
    const auto known =
        std::ranges::find_if(recent_, [&](const auto& entry) { return entry.first == key; });
    if (known == recent_.end())
        return nullptr;
    recent_.splice(recent_.begin(), recent_, known);
    return known->second;
}

void PictureCache::keep(std::uint64_t key, ImagePtr picture) {
    const std::lock_guard lock(mutex_);
    bytes_ += costOf(*picture);
    recent_.emplace_front(key, std::move(picture));
    for (; bytes_ > budgetBytes_; recent_.pop_back())
        bytes_ -= costOf(*recent_.back().second);
}

} // namespace ember
