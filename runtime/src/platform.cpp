// What the engine needs from the program around it, taken from the context of the present call.
#include "core/platform.h"

#include "context.h"
#include "core/buffer.h"
#include "io/scene/paths.h"

#include <exception>

namespace ember {
namespace {

struct ParallelLoop {
    EmberContext& context;
    const std::function<void(std::size_t)>& task;
    std::atomic_flag hasFailed{};
    std::exception_ptr failure{};

    static void run(void* loop, std::size_t index) noexcept {
        auto& self = *static_cast<ParallelLoop*>(loop);
        const runtime::CallScope scope(self.context, true);
        try {
            self.task(index);
        } catch (...) {
            if (!self.hasFailed.test_and_set())
                self.failure = std::current_exception();
        }
    }
};

} // namespace

Caches& currentCaches() {
    static Caches ofConstants;
    EmberContext* context = runtime::callState.activeContext();
    return context ? context->caches : ofConstants;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) {
    EmberContext* context = runtime::callState.activeContext();
    if (!context || !context->options.parallelFor || runtime::callState.isInTask) {
        for (std::size_t index = 0; index < count; ++index)
            task(index);
        return;
    }

    ParallelLoop loop{*context, task};
    context->pool.setShared(true);
    context->options.parallelFor(context->options.user, count, ParallelLoop::run, &loop);
    context->pool.setShared(false);
    if (loop.failure)
        std::rethrow_exception(loop.failure);
}

void* acquireBlock(std::size_t bytes) {
    return ::operator new(bytes);
}

void releaseBlock(void* block, std::size_t /*bytes*/) noexcept {
    ::operator delete(block);
}

/// A pack's files have names, and no paths.
std::string io::absolutePath(const std::string& reference, const std::string& /*folder*/) {
    return reference;
}

std::string io::relativePath(const std::string& absolute, const std::string& /*folder*/) {
    return absolute;
}

} // namespace ember
