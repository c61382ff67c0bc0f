#include "core/platform.h"

#include "core/caches.h"
#include "core/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace ember {

Caches& currentCaches() {
    // Never destroyed, since a worker thread may still use it while the program exits.
    static auto* const caches = new Caches;
    return *caches;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) {
    // Loops nest. Isolated, a thread that waits for an inner one while it holds a lock cannot start
    // outer work that needs the same lock.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, task); });
}

ThreadLimit::ThreadLimit(int threads)
    : control_(std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                     threads)) {}

} // namespace ember
