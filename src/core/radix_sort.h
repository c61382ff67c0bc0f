#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ember {

/// The indices that sort `values` in ascending order. The sort is stable and takes linear time.
std::vector<std::uint32_t> sortedOrder(std::span<const float> values);

} // namespace ember
