#include "algo/fluids/fluid_grid.h"

namespace ember::fluids {

std::size_t FluidGrid::bytes() const {
    return sizeof *this + tiles.bytes() + 3 * std::span(velocity[0]).size_bytes() +
           std::span(contents).size_bytes();
}

glm::vec3 FluidGrid::velocityAt(const glm::vec3& point) const {
    const glm::vec3 size = tiles.gridSize();
    const bool isFlat = tiles.dimensions() == 2;
    if (!(point.x > 0 && point.y > 0 && point.x < size.x && point.y < size.y &&
          (isFlat || (point.z > 0 && point.z < size.z))))
        return ambientVelocity;

    glm::vec3 result(0);
    for (int axis = 0; axis < tiles.dimensions(); ++axis) {
        glm::vec3 at = point - 0.5F;
        at[axis] = point[axis];
        at.z = isFlat ? 0 : at.z;
        const glm::vec3 fraction = glm::fract(at);
        for (int corner = 0; corner < (isFlat ? 4 : 8); ++corner) {
            const glm::ivec3 step(corner % 2, corner / 2 % 2, corner / 4);
            const glm::ivec3 cell = glm::ivec3(glm::floor(at)) + step;
            const glm::vec3 weights = glm::mix(1.0F - fraction, fraction, glm::vec3(step));
            const int tile = tiles.find(cell);
            result[axis] +=
                weights.x * weights.y * weights.z *
                (tile == TileSet::absent
                     ? ambientVelocity[axis]
                     : velocity[axis][tile * tiles.cellsPerTile() + indexInTile(cell % tileSide)]);
        }
    }
    return result;
}

FluidGrid FluidGrid::onTiles(TileSet other) const {
    FluidGrid moved{std::move(other), {}, {}, ambientVelocity, maxSpeed, totalSmoke};
    moved.contents.resize(moved.tiles.cellCount());
    for (Field<float>& component : moved.velocity)
        component.resize(moved.tiles.cellCount());

    const std::size_t count = moved.tiles.cellsPerTile();
    forEachTile(moved.tiles, [&](std::size_t tile, std::size_t first) {
        const int old = tiles.find(moved.tiles.boxOf(tile).low);
        const auto fill = [&](const auto& from, auto& to, const auto& background) {
            if (old == TileSet::absent)
                std::fill_n(&to[first], count, background);
            else
                std::copy_n(&from[old * count], count, &to[first]);
        };
        fill(contents, moved.contents, glm::vec4(0));
        for (int axis = 0; axis < 3; ++axis)
            fill(velocity[axis], moved.velocity[axis], ambientVelocity[axis]);
    });
    return moved;
}

VectorField FluidGrid::centredVelocity() const {
    VectorField centred;
    for (Field<float>& component : centred)
        component.resize(tiles.cellCount());
    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        for (int axis = 0; axis < 3; ++axis) {
            const PaddedTile faces(tiles, velocity[axis], tile, ambientVelocity[axis]);
            forEachCell(tiles, [&faces, axis, to = &centred[axis][first]](int i, int at) {
                to[i] = (faces[at] + faces.after(at, axis)) / 2;
            });
        }
    });
    return centred;
}

} // namespace ember::fluids
