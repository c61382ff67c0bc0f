#pragma once

#include "algo/collision/occluders.h"
#include "algo/geometry/polylines.h"

namespace ember::agents {

/// The position and direction from which an agent looks.
struct Viewpoint {
    glm::dvec3 position{0};
    glm::dvec3 forward{0, 0, -1}; ///< A unit vector.
};

/// A sphere that may be seen. If `occluder` is set, the target has that occluder's shape and the
/// sphere is only its bounding volume.
struct VisionTarget {
    glm::dvec3 centre;
    double radius;
    std::optional<std::size_t> occluder{};
};

/// The image seen from a viewpoint: a disc of pixels, stored row by row from the top left, with the
/// forward direction at its centre.
struct Retina {
    static constexpr int resolution = 33;

    struct Pixel {
        enum class Content : std::uint8_t { Outside, Background, Occluder, Target };

        Content content = Content::Outside;
        std::uint32_t id = 0; ///< The index of the occluder or the target.
        float depth = 0;      ///< Metres from the viewpoint.
    };

    std::vector<Pixel> pixels;
};

/// A cone of view, which may be wider than a half space.
class ViewCone {
public:
    /// `degrees` is the full angle of the cone, up to 360.
    ViewCone(double degrees, double range);

    bool contains(const Viewpoint& viewpoint, const glm::dvec3& point) const;

    /// Ray-casts a foveated image. Pixel spacing at the centre is a quarter of uniform spacing.
    Retina render(const Viewpoint& viewpoint, const collision::Occluders& occluders,
                  std::span<const VisionTarget> targets) const;

    /// For each target, whether it appears in the image that `render` would produce. Only the rays
    /// needed to decide are cast.
    std::vector<bool> findVisibleTargets(const Viewpoint& viewpoint,
                                         const collision::Occluders& occluders,
                                         std::span<const VisionTarget> targets) const;

    geometry::Polylines wireframe(const Viewpoint& viewpoint) const;

private:
    Retina::Pixel tracePixel(const geometry::Ray& ray, const collision::Occluders& occluders,
                             std::span<const VisionTarget> targets) const;

    double halfAngleTurns_;
    double range_;
    double minCosine_;
};

} // namespace ember::agents
