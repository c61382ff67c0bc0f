#include "core/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace ember {

void forEachChunk(std::size_t count, std::size_t grain, const std::function<void(Chunk)>& body) {
    const std::size_t chunks = chunkCount(count, grain);
    const auto run = [&](std::size_t index) {
        body({index, index * grain, std::min(count, (index + 1) * grain)});
    };
    // Loops nest. Isolated, a thread that waits for an inner one while it holds a lock cannot start
    // outer work that needs the same lock.
    if (chunks == 1)
        run(0);
    else if (chunks > 1)
        tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, chunks, run); });
}

void runJobs(const Jobs& jobs, std::size_t itemsPerJob) {
    constexpr std::size_t minParallelItems = 16'384;
    forEachChunk(jobs.size(), itemsPerJob > minParallelItems ? 1 : jobs.size() + 1,
                 [&](Chunk chunk) {
                     for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                         jobs[i]();
                 });
}

ThreadLimit::ThreadLimit(int threads)
    : control_(std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                     threads)) {}

} // namespace ember
