#pragma once

#include <cstddef>

namespace ember {

/// Prefetches every cache line of a record that will soon be read.
template <class Record>
void prefetch(const Record& record) {
    constexpr std::size_t cacheLine = 64;
    const char* const bytes = reinterpret_cast<const char*>(&record);
    for (std::size_t at = 0; at < sizeof record - 1; at += cacheLine)
        __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + sizeof record - 1);
}

} // namespace ember
