#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace ember {

constexpr std::size_t cacheLineBytes = 64;

/// Prefetches every cache line of a record that will soon be read.
template <class Record>
void prefetch(const Record& record) {
    const char* const bytes = reinterpret_cast<const char*>(&record);
    for (std::size_t at = 0; at < sizeof record - 1; at += cacheLineBytes)
        __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + sizeof record - 1);
}

/// Prefetches the start of an array. The hardware prefetcher takes over from there.
template <class Item>
void prefetchStart(std::span<Item> items) {
    constexpr std::size_t maxBytes = 4096;
    const char* const bytes = reinterpret_cast<const char*>(items.data());
    for (std::size_t at = 0; at < std::min(items.size_bytes(), maxBytes); at += cacheLineBytes) {
        __builtin_prefetch(bytes + at);
        asm volatile(""); // GCC deletes a loop that does nothing but prefetch.
    }
}

} // namespace ember
