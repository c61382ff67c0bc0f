#pragma once

#include "algo/geometry/geometry.h"

#include <cstdint>
#include <span>
#include <vector>

namespace ember {

/// Items grouped by nearness: each node's items are halved along their longest side.
struct BoxTree {
    struct Node {
        glm::vec3 low;
        glm::vec3 high;
        std::uint32_t begin; ///< Its items, as a stretch of `order`.
        std::uint32_t end;
        std::uint32_t next; ///< The first node that is not under this one.
    };

    BoxTree(std::span<const Bounds> items, std::uint32_t leafSize);

    /// Calls `enter(node, index)` from the root down. Where it says yes to a leaf, `visit` gets
    /// each place in `order` that the leaf covers.
    template <class Enter, class Visit>
    void walk(Enter enter, Visit visit) const {
        for (std::uint32_t index = 0; index < nodes.size();) {
            const Node& node = nodes[index];
            if (!enter(node, index)) {
                index = node.next;
                continue;
            }
            const bool isLeaf = node.next == ++index;
            for (std::uint32_t place = node.begin; isLeaf && place < node.end; ++place)
                visit(place);
        }
    }

    std::vector<Node> nodes; ///< Each comes just before its children.
    std::vector<std::uint32_t> order;
};

} // namespace ember
