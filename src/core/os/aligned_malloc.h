#pragma once

#include <cstddef>
#include <cstdlib>

namespace ember {

/// A block that is aligned to 16 bytes, to be released by `std::free`. Null if there is no memory.
inline void* mallocAligned(std::size_t bytes) {
#ifdef _WIN64
    return std::malloc(bytes); // It is always so aligned, and there is no `aligned_alloc`.
#else
    return std::aligned_alloc(16, (bytes + 15) / 16 * 16);
#endif
}

} // namespace ember
