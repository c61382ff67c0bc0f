#pragma once

#include "algo/geometry/geometry.h"

namespace ember::geometry {

/// A box or an ellipsoid: a transformed unit cube about the origin, or the sphere inscribed in it.
class Region {
public:
    /// Returns nothing if the region has no volume.
    static std::optional<Region> make(const glm::dmat4& transform, bool ellipsoid) {
        const std::optional<glm::dmat4> worldToLocal = tryInverse(transform);
        return worldToLocal ? std::optional(Region(transform, *worldToLocal, ellipsoid))
                            : std::nullopt;
    }

    const glm::dmat4& transform() const { return localToWorld_; }
    bool isEllipsoid() const { return isEllipsoid_; }

    bool contains(const glm::dvec3& point) const {
        const glm::dvec3 local = transformPoint(worldToLocal_, point);
        return clampLocal(local) == local;
    }

    /// Returns `point` itself if it is inside. For a non-spherical ellipsoid this is approximate.
    glm::dvec3 closestPointTo(const glm::dvec3& point) const {
        return transformPoint(localToWorld_, clampLocal(transformPoint(worldToLocal_, point)));
    }

private:
    Region(const glm::dmat4& transform, const glm::dmat4& worldToLocal, bool ellipsoid)
        : localToWorld_(transform), worldToLocal_(worldToLocal), isEllipsoid_(ellipsoid) {}

    glm::dvec3 clampLocal(const glm::dvec3& local) const {
        return isEllipsoid_ ? local / std::max(1.0, 2 * glm::length(local))
                            : glm::clamp(local, -0.5, 0.5);
    }

    glm::dmat4 localToWorld_;
    glm::dmat4 worldToLocal_;
    bool isEllipsoid_;
};

} // namespace ember::geometry
