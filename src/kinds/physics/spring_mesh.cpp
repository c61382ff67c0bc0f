#include "kinds/physics/soft_body.h"

#include <algorithm>

namespace ember::physics {

SpringMesh::SpringMesh(const SoftBody& soft) {
    using enum SoftBody::Type;
    const glm::dvec3 sides = soft.extent * glm::dvec3(1, 1, soft.type == Jelly ? 1 : 0);
    for (auto along = static_cast<int>(soft.resolution);; --along, wasReduced = true) {
        grid = glm::max(
            glm::ivec3(glm::round(sides / std::max({sides.x, sides.y, sides.z}) * (along - 1.0))) +
                1,
            {2, 2, soft.type == Jelly ? 2 : 1});
        if (soft.type == Rope || soft.type == Hair)
            grid = {soft.type == Hair ? soft.strands : 1, along, 1};
        if (indexOf({0, 0, grid.z}) <= maxPoints)
            break;
    }
    placePoints(soft);

    for (int axis = 0; axis < 3; ++axis) {
        const glm::ivec3 step(axis == 0, axis == 1, axis == 2);
        const glm::ivec3 next(step.z, step.x, step.y);
        if (soft.type == Hair && axis != 1)
            continue;
        addSprings(step, SpringType::Stretch);
        addSprings(2 * step, SpringType::Bend);
        addSprings(soft.type == Hair ? 3 * step : step + next,
                   soft.type == Hair ? SpringType::Bend : SpringType::Shear);
        if (soft.type != Hair)
            addSprings(step - next, SpringType::Shear);
    }
    for (int face = 0; face < 6; ++face) {
        if (soft.type == Jelly || (soft.type == Cloth && face == 5))
            addSideFaces(face / 2, face % 2 == 1);
    }
}

void SpringMesh::placePoints(const SoftBody& soft) {
    constexpr double goldenAngleTurns = 0.381966011250105;
    for (std::size_t i = 0; i < indexOf({0, 0, grid.z}); ++i) {
        const glm::dvec3 cell = cellOf(i);
        const glm::dvec3 fraction = cell / glm::max(glm::dvec3(grid - 1), 1.0);
        if (soft.type == SoftBody::Type::Rope) {
            points.emplace_back(0, (fraction.y - 1) * soft.length, 0);
        } else if (soft.type == SoftBody::Type::Hair) {
            // The crown is tipped back, which leaves a face clear.
            const glm::dvec3 out =
                geometry::pointOnCap({0, 0.8, 0.6}, soft.coverageAngle, (cell.x + 0.5) / grid.x,
                                     cell.x * goldenAngleTurns);
            const double along = fraction.y * soft.length;
            points.push_back(out * (soft.scalpRadius + along * 0.6) +
                             glm::dvec3(0, 0, along * 0.8));
        } else {
            points.push_back((fraction - 0.5) * soft.extent * glm::dvec3(1, 1, grid.z > 1 ? 1 : 0));
        }
    }
}

void SpringMesh::addSprings(const glm::ivec3& step, SpringType type) {
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const glm::ivec3 other = cellOf(i) + step;
        if (glm::clamp(other, glm::ivec3(0), grid - 1) == other)
            edges.push_back({i, indexOf(other), type});
    }
}

void SpringMesh::addSideFaces(int axis, bool isFar) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> edgeByEnds;
    for (std::uint32_t i = 0; i < edges.size(); ++i)
        edgeByEnds.emplace(std::minmax(edges[i].from, edges[i].to), i);

    glm::ivec3 u(0);
    glm::ivec3 v(0);
    u[(axis + (isFar ? 1 : 2)) % 3] = v[(axis + (isFar ? 2 : 1)) % 3] = 1;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const glm::ivec3 at = cellOf(i);
        if (at[axis] != (isFar ? grid[axis] - 1 : 0) ||
            glm::any(glm::greaterThanEqual(at + u + v, grid)))
            continue;
        for (Face face : {Face{{i, indexOf(at + u), indexOf(at + u + v)}},
                          Face{{i, indexOf(at + u + v), indexOf(at + v)}}}) {
            for (std::size_t edge = 0; edge < 3; ++edge)
                face.edges.push_back(
                    edgeByEnds.at(std::minmax(face.corners[edge], face.corners[(edge + 1) % 3])));
            faces.push_back(std::move(face));
        }
    }
}

bool SpringMesh::isInPart(SoftBody::Pin::Part part, std::size_t point) const {
    const glm::ivec3 at = cellOf(point);
    const bool isTop = at.y == grid.y - 1;
    const bool isRight = at.x == grid.x - 1;
    const std::array isInEachPart{isTop,
                                  at.y == 0,
                                  at.x == 0,
                                  isRight,
                                  isTop && at.x == 0,
                                  isTop && isRight,
                                  at.y == 0 && at.x == 0,
                                  at.y == 0 && isRight};
    return isInEachPart.at(static_cast<std::size_t>(part));
}

} // namespace ember::physics
