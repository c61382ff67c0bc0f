#pragma once

#include "algo/collision/scenery.h"
#include "algo/geometry/outline.h"

namespace ember {

/// The position and direction from which an agent looks.
struct Eye {
    glm::dvec3 position{0};
    glm::dvec3 gaze{0, 0, -1}; ///< A unit vector.
};

/// A sphere that may be seen. If `occluder` is set, the target has that occluder's shape and the
/// sphere is only its bounding volume.
struct Sightable {
    glm::dvec3 centre;
    double radius;
    std::optional<std::size_t> solid{};
};

/// The image seen from a viewpoint: a disc of pixels, stored row by row from the top left, with the
/// forward direction at its centre.
struct Retina {
    static constexpr int side = 33;

    struct Pixel {
        enum class Shows : std::uint8_t { Outside, Nothing, Scenery, Subject };

        Shows shows = Shows::Outside;
        std::uint32_t id = 0; ///< The index of the occluder or the target.
        float depth = 0;      ///< Metres from the viewpoint.
    };

    std::vector<Pixel> pixels;
};

/// A cone of view, which may be wider than a half space.
class ViewCone {
public:
    /// `degrees` is the full angle of the cone, up to 360.
    ViewCone(double degrees, double reach);

    bool includes(const Eye& eye, const glm::dvec3& point) const;

    /// Ray-casts a foveated image. Pixel spacing at the centre is a quarter of uniform spacing.
    Retina render(const Eye& eye, const Scenery& scenery,
                  std::span<const Sightable> subjects) const;

    /// For each target, whether it appears in the image that `render` would produce. Only the rays
    /// needed to decide are cast.
    std::vector<bool> whichShow(const Eye& eye, const Scenery& scenery,
                                std::span<const Sightable> subjects) const;

    Outline outline(const Eye& eye) const;

private:
    Retina::Pixel pixelAlong(const Ray& ray, const Scenery& scenery,
                             std::span<const Sightable> subjects) const;

    double halfTurns_;
    double reach_;
    double leastCosine_;
};

} // namespace ember
