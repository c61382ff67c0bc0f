#pragma once

#include "algo/geometry/geometry.h"

namespace ember {

/// A box or an ellipsoid: a transformed unit cube about the origin, or the sphere inscribed in it.
class Region {
public:
    /// Returns nothing if the region has no volume.
    static std::optional<Region> make(const glm::dmat4& placing, bool round) {
        const std::optional<glm::dmat4> unplacing = inverseOf(placing);
        return unplacing ? std::optional(Region(placing, *unplacing, round)) : std::nullopt;
    }

    const glm::dmat4& placing() const { return placing_; }
    bool isRound() const { return round_; }

    bool contains(const glm::dvec3& point) const {
        const glm::dvec3 own = transformPoint(unplacing_, point);
        return clamped(own) == own;
    }

    /// Returns `point` itself if it is inside. For a non-spherical ellipsoid this is approximate.
    glm::dvec3 nearestTo(const glm::dvec3& point) const {
        return transformPoint(placing_, clamped(transformPoint(unplacing_, point)));
    }

private:
    Region(const glm::dmat4& placing, const glm::dmat4& unplacing, bool round)
        : placing_(placing), unplacing_(unplacing), round_(round) {}

    glm::dvec3 clamped(const glm::dvec3& own) const {
        return round_ ? own / std::max(1.0, 2 * glm::length(own)) : glm::clamp(own, -0.5, 0.5);
    }

    glm::dmat4 placing_;
    glm::dmat4 unplacing_;
    bool round_;
};

} // namespace ember
