#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ember {

constexpr std::size_t cacheLineBytes = 64;

/// Prefetches the cache lines of a range of memory, and at most one more. It need not be valid.
inline void prefetchBytes(const void* first, std::size_t bytes) {
    const auto begin = reinterpret_cast<std::uintptr_t>(first);
    for (std::uintptr_t at = begin & ~(cacheLineBytes - 1); at < begin + bytes;
         at += 2 * cacheLineBytes) {
        // NOLINTBEGIN(performance-no-int-to-ptr): a pointer may not go past the end of its object.
        __builtin_prefetch(reinterpret_cast<const void*>(at));
        __builtin_prefetch(reinterpret_cast<const void*>(at + cacheLineBytes));
        // NOLINTEND(performance-no-int-to-ptr)
        asm volatile(""); // GCC deletes a loop that does nothing but prefetch.
    }
}

/// Prefetches a record that will soon be read.
template <class Record>
void prefetch(const Record& record) {
    prefetchBytes(&record, sizeof record);
}

/// Prefetches the start of an array. The hardware prefetcher takes over from there.
template <class Item>
void prefetchStart(std::span<Item> items) {
    constexpr std::size_t maxBytes = 4096;
    prefetchBytes(items.data(), std::min(items.size_bytes(), maxBytes));
}

} // namespace ember
