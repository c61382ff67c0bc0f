#include "algo/geometry/aabb_tree.h"

#include <algorithm>
#include <numeric>

namespace ember::geometry {
namespace {

void buildSubtree(AabbTree& tree, std::span<const Bounds> items, std::uint32_t leafSize,
                  std::uint32_t begin, std::uint32_t end) {
    Bounds all;
    for (std::uint32_t i = begin; i < end; ++i) {
        all.min = glm::min(all.min, items[tree.order[i]].min);
        all.max = glm::max(all.max, items[tree.order[i]].max);
    }
    const std::size_t index = tree.nodes.size();
    tree.nodes.push_back({all.min, all.max, begin, end, 0});

    if (end - begin > leafSize) {
        const glm::dvec3 size = all.max - all.min;
        const int wider = size.x >= size.y ? 0 : 1;
        const int axis = size[wider] >= size.z ? wider : 2;
        const auto sortKeyOf = [&](std::uint32_t item) {
            return std::pair(items[item].min[axis] + items[item].max[axis], item);
        };
        const std::uint32_t middle = begin + (end - begin) / 2;
        std::nth_element(
            tree.order.begin() + begin, tree.order.begin() + middle, tree.order.begin() + end,
            [&](std::uint32_t a, std::uint32_t b) { return sortKeyOf(a) < sortKeyOf(b); });
        buildSubtree(tree, items, leafSize, begin, middle);
        buildSubtree(tree, items, leafSize, middle, end);
    } else {
        // Each standard library's `nth_element` leaves another order, and sums depend on it.
        std::sort(tree.order.begin() + begin, tree.order.begin() + end);
    }
    tree.nodes[index].next = static_cast<std::uint32_t>(tree.nodes.size());
}

} // namespace

AabbTree::AabbTree(std::span<const Bounds> items, std::uint32_t leafSize) : order(items.size()) {
    std::iota(order.begin(), order.end(), 0U);
    if (!items.empty())
        buildSubtree(*this, items, leafSize, 0, static_cast<std::uint32_t>(items.size()));
}

} // namespace ember::geometry
