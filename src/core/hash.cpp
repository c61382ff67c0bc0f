#include "core/hash.h"

#include <cstring>

namespace ember {

Hasher& Hasher::bytes(std::span<const std::byte> data) {
    hash_ = hashCombine(hash_, data.size());
    const auto add = [this](const std::byte* first, std::size_t size) {
        std::uint64_t word = 0;
        std::memcpy(&word, first, size);
        hash_ = hashCombine(hash_, word);
    };

    // A copy of a fixed size is one load.
    constexpr std::size_t wordSize = sizeof(std::uint64_t);
    for (; data.size() >= wordSize; data = data.subspan(wordSize))
        add(data.data(), wordSize);
    if (!data.empty())
        add(data.data(), data.size());
    return *this;
}

} // namespace ember
