#include "core/radix_sort.h"

#include <array>
#include <bit>
#include <numeric>

namespace ember {
namespace {

constexpr unsigned digitBits = 11;
constexpr unsigned digitCount = 1U << digitBits;

/// An integer that sorts as the float does.
std::uint32_t sortKey(float value) {
    constexpr std::uint32_t sign = 0x8000'0000U;
    const auto bits = std::bit_cast<std::uint32_t>(value + 0.0F);
    return bits & sign ? ~bits : bits | sign;
}

} // namespace

std::vector<std::uint32_t> sortedOrder(std::span<const float> values) {
    std::vector<std::uint32_t> order(values.size());
    std::vector<std::uint32_t> next(values.size());
    std::iota(order.begin(), order.end(), 0);

    for (unsigned shift = 0; shift < 32; shift += digitBits) {
        const auto digit = [shift](float value) { return (sortKey(value) >> shift) % digitCount; };
        std::array<std::uint32_t, digitCount> starts{};
        for (const float value : values)
            ++starts[digit(value)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint32_t index : order)
            next[starts[digit(values[index])]++] = index;
        order.swap(next);
    }
    return order;
}

} // namespace ember
