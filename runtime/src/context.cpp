#include "context.h"

#include "core/os/aligned_malloc.h"

#include <cstdlib>

namespace ember::runtime {

thread_local constinit CallState callState;

EmberStatus fail(EmberContext& context, EmberStatus status, std::string_view message) {
    std::size_t length = std::min(message.size(), context.error.size() - 1);
    while (length > 0 && length < message.size() &&
           (static_cast<unsigned char>(message[length]) & 0xc0U) == 0x80U)
        --length;
    context.error.at(message.copy(context.error.data(), length)) = 0;
    return status;
}

} // namespace ember::runtime

EmberStatus emberContextCreate(const EmberContextOptions* options, EmberContext** context) {
    constexpr std::size_t defaultMemoryLimit = std::size_t{1} << 30U;
    EmberContextOptions complete = options ? *options : EmberContextOptions{};
    *context = nullptr;
    if ((complete.allocate == nullptr) != (complete.release == nullptr))
        return EmberStatusBadArgument;
    if (!complete.allocate) {
        complete.allocate = [](void*, std::size_t bytes) { return ember::mallocAligned(bytes); };
        complete.release = [](void*, void* block, std::size_t) { std::free(block); };
    }
    if (complete.memoryLimit == 0)
        complete.memoryLimit = defaultMemoryLimit;

    void* memory = complete.allocate(complete.user, sizeof(EmberContext));
    if (!memory)
        return EmberStatusOutOfMemory;
    *context = ::new (memory) EmberContext(complete);
    return EmberStatusOk;
}

void emberContextDestroy(EmberContext* context) {
    if (!context)
        return;
    const EmberContextOptions options = context->options;
    context->~EmberContext();
    options.release(options.user, context, sizeof(EmberContext));
}

const char* emberContextError(const EmberContext* context) {
    return context->error.data();
}

void emberContextTrim(EmberContext* context) {
    context->pool.trim();
}
