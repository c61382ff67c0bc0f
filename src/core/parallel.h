#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "core/platform.h"

namespace ember {

/// A slice of a parallel loop. Slices depend on the grain alone, never on the thread count.
struct Chunk {
    std::size_t index;
    std::size_t begin;
    std::size_t end;

    template <class Item>
    std::span<Item> of(std::span<Item> all) const {
        return all.subspan(begin, end - begin);
    }
};

constexpr std::size_t chunkCount(std::size_t count, std::size_t grain) {
    return (count + grain - 1) / grain;
}

/// Covers [0, count) in chunks of `grain`, in any order. To gather results deterministically,
/// write them to a slot per chunk and join the slots afterwards.
template <class Body>
void forEachChunk(std::size_t count, std::size_t grain, const Body& body) {
    const auto run = [&](std::size_t index) {
        body(Chunk{index, index * grain, std::min(count, (index + 1) * grain)});
    };
    if (count > grain)
        parallelFor(chunkCount(count, grain), std::cref(run));
    else if (count > 0)
        run(0);
}

/// Limits the thread count of every parallel loop for the lifetime of this object.
class ThreadLimit {
public:
    explicit ThreadLimit(int threads);

private:
    std::shared_ptr<void> control_;
};

} // namespace ember
