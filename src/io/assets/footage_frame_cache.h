#pragma once

#include "algo/image/image.h"

#include <list>
#include <mutex>

namespace ember::io {

/// A least-recently-used cache of decoded frames, with one memory budget for all footage.
class FootageFrameCache {
public:
    explicit FootageFrameCache(std::size_t budgetBytes) : budgetBytes_(budgetBytes) {}
    static FootageFrameCache& shared();

    /// Returns null on a cache miss.
    image::ImagePtr find(std::uint64_t key);
    void insert(std::uint64_t key, image::ImagePtr image);

private:
    std::mutex mutex_;
    std::list<std::pair<std::uint64_t, image::ImagePtr>> entries_;
    std::size_t budgetBytes_;
    std::size_t bytes_ = 0;
};

} // namespace ember::io
