#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace ember {

/// A slice of a parallel loop. Slices depend on the grain alone, never on the thread count.
struct Chunk {
    std::size_t index;
    std::size_t begin;
    std::size_t end;
};

constexpr std::size_t chunkCount(std::size_t count, std::size_t grain) {
    return (count + grain - 1) / grain;
}

/// Covers [0, count) in chunks of `grain`, in any order. To gather results deterministically,
/// write them to a slot per chunk and join the slots afterwards.
void forEachChunk(std::size_t count, std::size_t grain, const std::function<void(Chunk)>& body);

using Jobs = std::vector<std::function<void()>>;

/// Runs jobs that each process `itemsPerJob` items, in parallel only if that number is large.
void runJobs(const Jobs& jobs, std::size_t itemsPerJob);

/// Limits the thread count of every parallel loop for the lifetime of this object.
class ThreadLimit {
public:
    explicit ThreadLimit(int threads);

private:
    std::shared_ptr<void> control_;
};

} // namespace ember
