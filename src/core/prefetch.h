#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

/// A processor drops prefetches once some 60 lines are on their way, so spread them over the work.
namespace ember {

constexpr std::size_t cacheLineBytes = 64;

/// Prefetches the cache line at an offset, which need not be within the object.
inline void prefetchAt(const void* object, std::size_t offset) {
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(object) + offset;
    __builtin_prefetch(reinterpret_cast<const void*>(address)); // NOLINT(performance-no-int-to-ptr)
    asm volatile(""); // GCC deletes a loop or a function that does nothing but prefetch.
}

template <std::size_t Bytes>
void prefetchFirstBytes(const void* object) {
#pragma GCC unroll 16
    for (std::size_t at = 0; at < Bytes - 1; at += cacheLineBytes)
        prefetchAt(object, at);
    prefetchAt(object, Bytes - 1);
}

/// Prefetches a record that will soon be read.
template <class Record>
void prefetch(const Record& record) {
    prefetchFirstBytes<sizeof record>(&record);
}

/// Prefetches the start of an array. The hardware prefetcher takes over from there.
template <class Item>
void prefetchStart(std::span<Item> items) {
    constexpr std::size_t maxBytes = 2048;
    const std::size_t end = reinterpret_cast<std::uintptr_t>(items.data()) % cacheLineBytes +
                            std::min(items.size_bytes(), maxBytes);
    for (std::size_t at = 0; at < end; at += cacheLineBytes)
        prefetchAt(items.data(), at);
}

} // namespace ember
