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
void prefetchFirstBytes(const void* object, std::size_t offset = 0) {
#pragma GCC unroll 16
    for (std::size_t at = 0; at < Bytes - 1; at += cacheLineBytes)
        prefetchAt(object, offset + at);
    prefetchAt(object, offset + Bytes - 1);
}

/// Prefetches a record that will soon be read.
template <class Record>
void prefetch(const Record& record) {
    prefetchFirstBytes<sizeof record>(&record);
}

/// Prefetches the start of some arrays of one size. The hardware prefetcher takes over from there.
template <class First, class... Others>
void prefetchStart(std::span<First> first, std::span<Others>... others) {
    constexpr std::size_t maxBytes = 2048;
    const std::size_t end = std::min(first.size_bytes(), maxBytes) + cacheLineBytes - 1;
    for (std::size_t at = 0; at < end; at += cacheLineBytes)
        (prefetchAt(first.data(), at), ..., prefetchAt(others.data(), at));
}

} // namespace ember
