#pragma once

#include "algo/image/image.h"

#include <list>
#include <mutex>

namespace ember {

/// A least-recently-used cache of decoded frames, with one memory budget for all footage.
class PictureCache {
public:
    explicit PictureCache(std::size_t budgetBytes) : budgetBytes_(budgetBytes) {}
    static PictureCache& shared();

    /// Returns null on a cache miss.
    ImagePtr find(std::uint64_t key);
    void keep(std::uint64_t key, ImagePtr picture);

private:
    std::mutex mutex_;
    std::list<std::pair<std::uint64_t, ImagePtr>> recent_;
    std::size_t budgetBytes_;
    std::size_t bytes_ = 0;
};

} // namespace ember
