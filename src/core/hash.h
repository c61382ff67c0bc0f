#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ember {

/// A bijection in which every input bit reaches every output bit (the SplitMix64 finaliser).
constexpr std::uint64_t mixBits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

constexpr std::uint64_t hashCombine(std::uint64_t hash, std::uint64_t word) {
    return mixBits(hash + 0x9e3779b97f4a7c15U * (word + 1));
}

/// Maps a hash's top bits to a number in [0, 1).
constexpr double hashToUnitInterval(std::uint64_t hash) {
    return static_cast<double>(hash >> 11U) * 0x1p-53;
}

/// A hash that is the same in every run, unlike `std::hash`. Not cryptographic.
class Hasher {
public:
    Hasher& bytes(std::span<const std::byte> data);
    Hasher& text(std::string_view text) { return bytes(std::as_bytes(std::span(text))); }

    /// `T` must have no padding.
    template <class T>
    Hasher& value(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        return bytes(std::as_bytes(std::span(&value, 1)));
    }

    template <class T, class Allocator>
    Hasher& values(const std::vector<T, Allocator>& values) {
        static_assert(std::is_trivially_copyable_v<T>);
        return bytes(std::as_bytes(std::span(values)));
    }

    std::uint64_t result() const { return hash_; }

private:
    std::uint64_t hash_ = 0;
};

} // namespace ember
