#pragma once

#include "algo/geometry/geometry.h"

#include <span>

namespace ember {

/// A unit ray from a camera through something that it sees.
struct SightLine {
    Ray ray;
    double pixelsPerRadian;

    /// In pixels; huge if the point is behind it.
    double missOf(const glm::dvec3& point) const;
};

/// The point that the most lines pass within `tolerance` pixels of, fitted to just those. Nothing
/// unless two agree that are at least a degree apart.
std::optional<glm::dvec3> triangulate(std::span<const SightLine> lines, double tolerance);

} // namespace ember
