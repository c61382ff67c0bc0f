#include "algo/fluids/tiles.h"

namespace ember::fluids {

void CellBox::add(const CellBox& other) {
    if (empty())
        *this = other;
    else if (!other.empty())
        *this = {glm::min(low, other.low), glm::max(high, other.high)};
}

TileSet::TileSet(const glm::ivec3& gridSize, std::span<const CellBox> boxes)
    : gridSize_(gridSize), tableSize_((gridSize + tileSide - 1) / tileSide),
      table_(tableIndexOf({0, 0, tableSize_.z}), absent) {
    const CellBox grid{glm::ivec3(0), gridSize};
    for (const CellBox& box : boxes) {
        if (const CellBox inside = box.intersection(grid); !inside.empty())
            forEachOrigin(inside, [&](const glm::ivec3& origin) {
                table_[tableIndexOf(origin / tileSide)] = 0;
            });
    }
    forEachOrigin(grid, [&](const glm::ivec3& origin) {
        if (int& entry = table_[tableIndexOf(origin / tileSide)]; entry != absent) {
            entry = static_cast<int>(origins_.size());
            origins_.push_back(origin);
        }
    });
}

std::size_t TileSet::bytes() const {
    return std::span(table_).size_bytes() + std::span(origins_).size_bytes();
}

} // namespace ember::fluids
