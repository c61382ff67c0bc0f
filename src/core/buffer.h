#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace ember {

/// Large blocks are kept for reuse when they are released, up to a fixed total. Without that, an
/// allocator may return them to the system, and each frame then pays for new pages.
void* acquireBlock(std::size_t bytes);
void releaseBlock(void* block, std::size_t bytes) noexcept;

/// Allocates reused blocks, and leaves new elements of a trivial type uninitialised.
template <class T>
struct BufferAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming)

    BufferAllocator() = default;
    template <class Other>
    explicit BufferAllocator(const BufferAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(acquireBlock(count * sizeof(T))); }
    void deallocate(T* block, std::size_t count) noexcept {
        releaseBlock(block, count * sizeof(T));
    }
    void construct(T* element) { ::new (static_cast<void*>(element)) T; }

    bool operator==(const BufferAllocator&) const = default;
};

/// An array that is filled anew for every frame. `resize` does not clear what it adds.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

} // namespace ember
