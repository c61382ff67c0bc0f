#include "algo/geometry/box_tree.h"

#include <algorithm>
#include <numeric>

namespace ember {
namespace {

void addBranch(BoxTree& tree, std::span<const Bounds> items, std::uint32_t leafSize,
               std::uint32_t begin, std::uint32_t end) {
    Bounds all;
    for (std::uint32_t i = begin; i < end; ++i) {
        all.low = glm::min(all.low, items[tree.order[i]].low);
        all.high = glm::max(all.high, items[tree.order[i]].high);
    }
    const std::size_t index = tree.nodes.size();
    tree.nodes.push_back({all.low, all.high, begin, end, 0});

    if (end - begin > leafSize) {
        const glm::dvec3 size = all.high - all.low;
        const int wider = size.x >= size.y ? 0 : 1;
        const int axis = size[wider] >= size.z ? wider : 2;
        const auto placeOf = [&](std::uint32_t item) {
            return std::pair(items[item].low[axis] + items[item].high[axis], item);
        };
        const std::uint32_t middle = begin + (end - begin) / 2;
        std::nth_element(tree.order.begin() + begin, tree.order.begin() + middle,
                         tree.order.begin() + end,
                         [&](std::uint32_t a, std::uint32_t b) { return placeOf(a) < placeOf(b); });
        addBranch(tree, items, leafSize, begin, middle);
        addBranch(tree, items, leafSize, middle, end);
    }
    tree.nodes[index].next = static_cast<std::uint32_t>(tree.nodes.size());
}

} // namespace

BoxTree::BoxTree(std::span<const Bounds> items, std::uint32_t leafSize) : order(items.size()) {
    std::iota(order.begin(), order.end(), 0U);
    if (!items.empty())
        addBranch(*this, items, leafSize, 0, static_cast<std::uint32_t>(items.size()));
}

} // namespace ember
