#pragma once

#include "core/caches.h"
#include "core/result.h"
#include "memory_pool.h"

/// The pool comes first, so that it outlives what is allocated from it.
struct EmberContext {
    explicit EmberContext(const EmberContextOptions& given) : options(given), pool(given) {}

    EmberContextOptions options;
    ember::runtime::MemoryPool pool;
    ember::Caches caches;
    std::array<char, 512> error{};
};

namespace ember::runtime {

/// What the calling thread is doing inside the library. Between calls it is empty.
struct CallState {
    EmberContext* context = nullptr;
    bool isInTask = false;

    /// Constant tables are built on first use and outlive every context, so they use none.
    int constantsBeingBuilt = 0;

    EmberContext* activeContext() const { return constantsBeingBuilt > 0 ? nullptr : context; }
};

extern thread_local constinit CallState callState;

/// Makes a context the thread's own for the length of a call.
class CallScope {
public:
    explicit CallScope(EmberContext& context, bool isInTask = false)
        : before_(std::exchange(callState, {&context, isInTask})) {}
    ~CallScope() { callState = before_; }
    CallScope(const CallScope&) = delete;
    CallScope& operator=(const CallScope&) = delete;

private:
    CallState before_;
};

/// Keeps the message for `emberContextError`, and returns `status`.
EmberStatus fail(EmberContext& context, EmberStatus status, std::string_view message);

/// Runs the body of an API function. An error that it returns becomes `errorStatus`, and no
/// exception escapes.
template <class Work>
EmberStatus guarded(EmberContext& context, Work work,
                    EmberStatus errorStatus = EmberStatusBadArgument) noexcept {
    const CallScope scope(context);
    try {
        const Result<> result = work();
        return result ? EmberStatusOk : fail(context, errorStatus, result.error().describe());
    } catch (const std::bad_alloc&) {
        return fail(context, EmberStatusOutOfMemory,
                    "there is no more memory within the context's limit");
    } catch (const std::exception& failure) {
        return fail(context, EmberStatusInternalError, failure.what());
    }
}

/// Destroys a handle, which has a reference to its context.
template <class Handle>
void destroyHandle(Handle* handle) {
    if (!handle)
        return;
    const CallScope scope(handle->context);
    delete handle;
}

} // namespace ember::runtime
