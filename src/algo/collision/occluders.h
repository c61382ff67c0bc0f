#pragma once

#include "algo/collision/obstacle.h"

#include <span>

namespace ember::collision {

/// The obstacles that block lines of sight, at their end-of-step transforms.
class Occluders {
public:
    /// The result of a raycast.
    struct Hit {
        double distance;
        std::size_t shapeIndex; ///< The index into the constructor's `shapes`.
    };

    explicit Occluders(std::span<const ObstacleShape> shapes);

    /// The first hit along the segment, skipping the shape whose index is `ignored`.
    std::optional<Hit> raycast(const glm::dvec3& from, const glm::dvec3& to,
                               std::optional<std::size_t> ignored = std::nullopt) const;

    /// Whether `point` is inside any closed shape.
    bool contains(const glm::dvec3& point) const;

private:
    struct Occluder {
        std::unique_ptr<Obstacle> obstacle;
        geometry::Bounds bounds; ///< Empty for a plane.
        std::size_t index;
    };

    std::vector<Occluder> occluders_;
};

/// A shape's triangles in world space, at the end of its step.
std::vector<geometry::Triangle> worldTrianglesOf(const ObstacleShape& shape);

} // namespace ember::collision
