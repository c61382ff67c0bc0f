#pragma once

#include "algo/geometry/geometry.h"

#include <cstdint>
#include <span>
#include <vector>

namespace ember::geometry {

/// A bounding volume hierarchy. Each node splits its items at the median of its longest axis.
struct AabbTree {
    struct Node {
        glm::vec3 min;
        glm::vec3 max;
        std::uint32_t begin; ///< The node's items, as a range of `order`.
        std::uint32_t end;
        std::uint32_t next; ///< The first node after this node's subtree.
    };

    AabbTree(std::span<const Bounds> items, std::uint32_t leafSize);

    /// Calls `enter(node, index)` from the root down, and skips a subtree if it returns false. For
    /// each leaf entered, calls `visit` with every index into `order` that the leaf covers.
    template <class Enter, class Visit>
    void traverse(Enter enter, Visit visit) const {
        for (std::uint32_t index = 0; index < nodes.size();) {
            const Node& node = nodes[index];
            if (!enter(node, index)) {
                index = node.next;
                continue;
            }
            const bool isLeaf = node.next == ++index;
            for (std::uint32_t slot = node.begin; isLeaf && slot < node.end; ++slot)
                visit(slot);
        }
    }

    std::vector<Node> nodes; ///< In depth-first order: a node precedes its children.
    std::vector<std::uint32_t> order;
};

} // namespace ember::geometry
