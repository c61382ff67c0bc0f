#pragma once

#include "algo/collision/scenery.h"
#include "algo/geometry/outline.h"

namespace ember {

struct Eye {
    glm::dvec3 position{0};
    glm::dvec3 gaze{0, 0, -1}; ///< Of length one.
};

/// A ball that may be seen. If it stands for a solid of the scenery, it only bounds that.
struct Sightable {
    glm::dvec3 centre;
    double radius;
    std::optional<std::size_t> solid{};
};

/// What an eye sees: a disc of pixels, row by row from the top left, with the gaze at its centre.
struct Retina {
    static constexpr int side = 33;

    struct Pixel {
        enum class Shows : std::uint8_t { Outside, Nothing, Scenery, Subject };

        Shows shows = Shows::Outside;
        std::uint32_t id = 0; ///< The index of the solid or of the subject.
        float depth = 0;      ///< Metres from the eye.
    };

    std::vector<Pixel> pixels;
};

/// A cone of view, which may be wider than a half space.
class ViewCone {
public:
    /// `degrees` is its whole width, up to 360.
    ViewCone(double degrees, double reach);

    bool includes(const Eye& eye, const glm::dvec3& point) const;

    /// Pixels lie four times closer at the centre than they would if they were even.
    Retina render(const Eye& eye, const Scenery& scenery,
                  std::span<const Sightable> subjects) const;

    /// Which subjects show in that picture. It draws only as much of it as it must.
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
