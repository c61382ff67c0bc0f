#pragma once

#include <glm/glm.hpp>

#include <array>
#include <optional>

namespace ember {

/// A flat parallelogram in space that stops things on both sides.
struct Panel {
    glm::dvec3 centre{0};
    glm::dvec3 across{1, 0, 0}; ///< From the centre to the middle of an edge.
    glm::dvec3 along{0, 0, 1};  ///< Likewise, to the next edge.

    /// Zero if the panel has no area.
    glm::dvec3 normal() const;

    /// How far behind the panel a point may lie and still count as in front. It covers the
    /// rounding of single-precision positions, so that nothing at rest falls through.
    double skin() const;

    /// `point` in multiples of `across` and `along`; within ±1 on the panel.
    glm::dvec2 coordinatesOf(const glm::dvec3& point) const;
    glm::dvec3 pointAt(const glm::dvec2& at) const { return centre + across * at.x + along * at.y; }

    bool operator==(const Panel&) const = default;
};

/// A path that is close to a parabola, given by its start, middle and end.
using Arc = std::array<glm::dvec3, 3>;

glm::dvec3 pointOn(const Arc& arc, double share);

struct PanelHit {
    double share; ///< Of the arc.
    bool front;
};

/// Where a ball on `arc` first meets a face of a panel that moves from `begin` to `end` meanwhile.
std::optional<PanelHit> sweep(const Arc& arc, const Panel& begin, const Panel& end, double radius);

/// How far `point` is from resting on one side of the panel; negative if it has passed it.
double clearance(const Panel& panel, const glm::dvec3& point, bool front);

} // namespace ember
