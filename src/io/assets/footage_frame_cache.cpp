#include "io/assets/footage_frame_cache.h"

#include <algorithm>

namespace ember::io {
namespace {

constexpr std::size_t sharedFrameCacheBytes = std::size_t{384} << 20U;

/// The minimum cost of an entry, so that tiny images cannot make the list long.
constexpr std::size_t minCachedFrameBytes = std::size_t{64} << 10U;

std::size_t cacheCostOf(const image::Image& image) {
    return std::max(image.pixels.size() * sizeof(glm::u8vec4), minCachedFrameBytes);
}

} // namespace

FootageFrameCache& FootageFrameCache::shared() {
    static FootageFrameCache cache(sharedFrameCacheBytes);
    return cache;
}

image::ImagePtr FootageFrameCache::find(std::uint64_t key) {
    const std::lock_guard lock(mutex_);
    const auto known =
        std::ranges::find_if(entries_, [&](const auto& entry) { return entry.first == key; });
    if (known == entries_.end())
        return nullptr;
    entries_.splice(entries_.begin(), entries_, known);
    return known->second;
}

void FootageFrameCache::insert(std::uint64_t key, image::ImagePtr image) {
    const std::lock_guard lock(mutex_);
    bytes_ += cacheCostOf(*image);
    entries_.emplace_front(key, std::move(image));
    for (; bytes_ > budgetBytes_; entries_.pop_back())
        bytes_ -= cacheCostOf(*entries_.back().second);
}

} // namespace ember::io
