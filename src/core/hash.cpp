#include "core/hash.h"

#include <algorithm>
#include <cstring>

namespace ember {

Hasher& Hasher::bytes(std::span<const std::byte> data) {
    hash_ = combine(hash_, data.size());
    while (!data.empty()) {
        std::uint64_t word = 0;
        const std::size_t size = std::min(sizeof word, data.size());
        std::memcpy(&word, data.data(), size);
        hash_ = combine(hash_, word);
        data = data.subspan(size);
    }
    return *this;
}

} // namespace ember
