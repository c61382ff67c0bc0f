// Sends the engine's allocations to the pool of the present call's context. The library exports
// only its C functions and has its own copy of the C++ library, so the game's `new` is not
// affected.
#include "context.h"

#include <new>

namespace {

void* allocateOrThrow(std::size_t bytes, std::size_t alignment) {
    EmberContext* context = ember::runtime::callState.activeContext();
    void* memory =
        ember::runtime::MemoryPool::allocate(context ? &context->pool : nullptr, bytes, alignment);
    if (!memory)
        throw std::bad_alloc();
    return memory;
}

} // namespace

// The C++ library's other forms call these.
void* operator new(std::size_t bytes) {
    return allocateOrThrow(bytes, 1);
}

void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return allocateOrThrow(bytes, static_cast<std::size_t>(alignment));
}

void operator delete(void* memory) noexcept {
    ember::runtime::MemoryPool::release(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    ember::runtime::MemoryPool::release(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    ember::runtime::MemoryPool::release(memory);
}

// The compiler calls these around the initialiser of a static local, and the linker's --wrap sends
// them here. That is how a constant table is told from the memory of a context.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
int __real___cxa_guard_acquire(void* guard);
void __real___cxa_guard_release(void* guard);
void __real___cxa_guard_abort(void* guard);

int __wrap___cxa_guard_acquire(void* guard) {
    const int mustInitialize = __real___cxa_guard_acquire(guard);
    ember::runtime::callState.constantsBeingBuilt += mustInitialize;
    return mustInitialize;
}

void __wrap___cxa_guard_release(void* guard) {
    --ember::runtime::callState.constantsBeingBuilt;
    __real___cxa_guard_release(guard);
}

void __wrap___cxa_guard_abort(void* guard) {
    --ember::runtime::callState.constantsBeingBuilt;
    __real___cxa_guard_abort(guard);
}
}
// NOLINTEND(readability-identifier-naming)
