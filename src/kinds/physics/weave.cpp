#include "kinds/physics/soft.h"

#include <algorithm>

namespace ember {

Weave::Weave(const Soft& soft) {
    using enum Soft::Form;
    const glm::dvec3 sides = soft.extent * glm::dvec3(1, 1, soft.form == Jelly ? 1 : 0);
    for (auto along = static_cast<int>(soft.points);; --along, wasThinned = true) {
        grid = glm::max(
            glm::ivec3(glm::round(sides / std::max({sides.x, sides.y, sides.z}) * (along - 1.0))) +
                1,
            {2, 2, soft.form == Jelly ? 2 : 1});
        if (soft.form == Rope || soft.form == Hair)
            grid = {soft.form == Hair ? soft.strands : 1, along, 1};
        if (indexOf({0, 0, grid.z}) <= mostPoints)
            break;
    }
    placePoints(soft);

    for (int axis = 0; axis < 3; ++axis) {
        const glm::ivec3 step(axis == 0, axis == 1, axis == 2);
        const glm::ivec3 next(step.z, step.x, step.y);
        if (soft.form == Hair && axis != 1)
            continue;
        tie(step, Role::Stretch);
        tie(2 * step, Role::Bend);
        tie(soft.form == Hair ? 3 * step : step + next,
            soft.form == Hair ? Role::Bend : Role::Shear);
        if (soft.form != Hair)
            tie(step - next, Role::Shear);
    }
    for (int face = 0; face < 6; ++face) {
        if (soft.form == Jelly || (soft.form == Cloth && face == 5))
            coverFace(face / 2, face % 2 == 1);
    }
}

void Weave::placePoints(const Soft& soft) {
    constexpr double goldenTurn = 0.381966011250105;
    for (std::size_t i = 0; i < indexOf({0, 0, grid.z}); ++i) {
        const glm::dvec3 cell = cellOf(i);
        const glm::dvec3 share = cell / glm::max(glm::dvec3(grid - 1), 1.0);
        if (soft.form == Soft::Form::Rope) {
            points.emplace_back(0, (share.y - 1) * soft.length, 0);
        } else if (soft.form == Soft::Form::Hair) {
            // The crown is tipped back, which leaves a face clear.
            const glm::dvec3 out =
                pointOnCap({0, 0.8, 0.6}, soft.cover, (cell.x + 0.5) / grid.x, cell.x * goldenTurn);
            const double along = share.y * soft.length;
            points.push_back(out * (soft.scalp + along * 0.6) + glm::dvec3(0, 0, along * 0.8));
        } else {
            points.push_back((share - 0.5) * soft.extent * glm::dvec3(1, 1, grid.z > 1 ? 1 : 0));
        }
    }
}

void Weave::tie(const glm::ivec3& step, Role role) {
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const glm::ivec3 other = cellOf(i) + step;
        if (glm::clamp(other, glm::ivec3(0), grid - 1) == other)
            threads.push_back({i, indexOf(other), role});
    }
}

void Weave::coverFace(int axis, bool isFar) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> between;
    for (std::uint32_t i = 0; i < threads.size(); ++i)
        between.emplace(std::minmax(threads[i].from, threads[i].to), i);

    glm::ivec3 u(0);
    glm::ivec3 v(0);
    u[(axis + (isFar ? 1 : 2)) % 3] = v[(axis + (isFar ? 2 : 1)) % 3] = 1;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const glm::ivec3 at = cellOf(i);
        if (at[axis] != (isFar ? grid[axis] - 1 : 0) ||
            glm::any(glm::greaterThanEqual(at + u + v, grid)))
            continue;
        for (Patch patch : {Patch{{i, indexOf(at + u), indexOf(at + u + v)}},
                            Patch{{i, indexOf(at + u + v), indexOf(at + v)}}}) {
            for (std::size_t edge = 0; edge < 3; ++edge)
                patch.threads.push_back(
                    between.at(std::minmax(patch.corners[edge], patch.corners[(edge + 1) % 3])));
            patches.push_back(std::move(patch));
        }
    }
}

bool Weave::isIn(Soft::Pin::Part part, std::size_t point) const {
    const glm::ivec3 at = cellOf(point);
    const bool isTop = at.y == grid.y - 1;
    const bool isRight = at.x == grid.x - 1;
    const std::array answers{isTop,
                             at.y == 0,
                             at.x == 0,
                             isRight,
                             isTop && at.x == 0,
                             isTop && isRight,
                             at.y == 0 && at.x == 0,
                             at.y == 0 && isRight};
    return answers.at(static_cast<std::size_t>(part));
}

} // namespace ember
