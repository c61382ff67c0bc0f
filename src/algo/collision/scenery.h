#pragma once

#include "algo/collision/obstacle.h"

#include <span>

namespace ember {

/// The solids that block a line of sight, as they stand at the end of their step.
class Scenery {
public:
    struct Hit {
        double distance;
        std::size_t solid; ///< Its index among the shapes.
    };

    explicit Scenery(std::span<const ObstacleShape> shapes);

    /// The first solid on the way, other than `ignored`.
    std::optional<Hit> cast(const glm::dvec3& from, const glm::dvec3& to,
                            std::optional<std::size_t> ignored = std::nullopt) const;

    /// Whether a point is inside any that is closed.
    bool holds(const glm::dvec3& point) const;

private:
    struct Solid {
        std::unique_ptr<Obstacle> obstacle;
        Bounds bounds; ///< Empty for a plane.
        std::size_t index;
    };

    std::vector<Solid> solids_;
};

/// A shape's triangles in the world, at the end of its step.
std::vector<Triangle> trianglesOf(const ObstacleShape& shape);

} // namespace ember
