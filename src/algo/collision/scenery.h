#pragma once

#include "algo/collision/obstacle.h"

#include <span>

namespace ember {

/// The obstacles that block lines of sight, at their end-of-step transforms.
class Scenery {
public:
    /// The result of a raycast.
    struct Hit {
        double distance;
        std::size_t solid; ///< The index into the constructor's `shapes`.
    };

    explicit Scenery(std::span<const ObstacleShape> shapes);

    /// The first hit along the segment, skipping the shape whose index is `ignored`.
    std::optional<Hit> cast(const glm::dvec3& from, const glm::dvec3& to,
                            std::optional<std::size_t> ignored = std::nullopt) const;

    /// Whether `point` is inside any closed shape.
    bool holds(const glm::dvec3& point) const;

private:
    struct Solid {
        std::unique_ptr<Obstacle> obstacle;
        Bounds bounds; ///< Empty for a plane.
        std::size_t index;
    };

    std::vector<Solid> solids_;
};

/// A shape's triangles in world space, at the end of its step.
std::vector<Triangle> trianglesOf(const ObstacleShape& shape);

} // namespace ember
