#pragma once

#include <glm/glm.hpp>

namespace ember::navigation {

/// The settings of a zone: a tagged volume that can change the cost of paths, or block them.
struct ZoneSettings {
    enum class ShapeType { Box, Sphere };

    ShapeType shapeType = ShapeType::Box;
    glm::dvec3 extent{2};
    double cost = 1;
    bool isBlocked = false;
};

} // namespace ember::navigation
