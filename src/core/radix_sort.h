#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ember {

/// The indices of `values` from least value to greatest, in linear time. Ties keep their order.
std::vector<std::uint32_t> sortedOrder(std::span<const float> values);

} // namespace ember
