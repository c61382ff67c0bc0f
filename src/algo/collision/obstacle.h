#pragma once

#include "algo/collision/panel.h"
#include "algo/geometry/mesh.h"

namespace ember {

/// A surface that moves over one step, from one placing to another.
struct ObstacleShape {
    enum class Form {
        Panel,   ///< One unit square, facing Y.
        Capsule, ///< Of radius one, along Y. Its placings must scale all axes alike.
        Mesh,
    };

    Form form = Form::Panel;
    glm::dmat4 begin{1};
    glm::dmat4 end{1};
    glm::dvec2 halfLengths{0}; ///< Of a capsule's straight part, at each placing; 0 is a sphere.
    MeshPtr mesh{};
};

/// Where a ball meets an obstacle. Here and below, a `share` is a time within the step, 0 to 1.
struct Touch {
    double share;
    glm::dvec3 point;  ///< The ball's centre.
    glm::dvec3 normal; ///< Away from the surface, on the ball's side.
};

/// A thin shell that stops balls of one radius from either side, however fast they go.
class Obstacle {
public:
    /// Null for a shape that has been flattened away or is not finite.
    static std::unique_ptr<Obstacle> make(const ObstacleShape& shape, double radius);

    virtual ~Obstacle() = default;

    /// The first touch of a ball that follows `arc` from one share to another. If it `slides` on
    /// this obstacle, the end of its arc has been through `holdOff`.
    virtual std::optional<Touch> sweep(const Arc& arc, double from, double to,
                                       bool slides) const = 0;

    /// Where a ball that has slid on from `support` to `point` must be put back to, if it has gone
    /// in, as it does where the surface curves or turns towards it.
    virtual std::optional<Touch> holdOff(const Touch& support, const glm::dvec3& point,
                                         double share) const = 0;

    /// From the nearest point of the surface to `point`, if that is within `reach`.
    virtual std::optional<glm::dvec3> offsetTo(const glm::dvec3& point, double reach) const = 0;

    /// Whether a point is inside it when the step ends. Only what is closed has an inside.
    virtual bool holds(const glm::dvec3& /*point*/) const { return false; }

    /// A box that holds every touch in the step; or, for something flat, the panel at a share.
    virtual Bounds bounds() const { return {}; }
    virtual std::optional<Panel> panelAt(double /*share*/) const { return std::nullopt; }

    /// Whether its two placings differ.
    bool moves() const { return moves_; }

    /// Where a point fixed to the obstacle at one share is at another.
    virtual glm::dvec3 carry(const glm::dvec3& point, double from, double to) const;

protected:
    Obstacle(const glm::dmat4& begin, const glm::dmat4& end, double radius);

    glm::dmat4 placingAt(double share) const { return begin_ + (end_ - begin_) * share; }
    glm::dvec3 carryNormal(const glm::dvec3& normal, double from, double to) const;
    double radius() const { return radius_; }

private:
    glm::dmat4 motion(double from, double to) const;

    glm::dmat4 begin_;
    glm::dmat4 end_;
    double radius_;
    bool moves_;
};

/// The gap that a ball keeps from a solid near `point`. It is many times the rounding of a
/// single-precision position, so that nothing at rest slips through.
inline double skinAt(const glm::dvec3& point) {
    const auto larger = [](double a, double b) { return a > b ? a : b; };
    return 4e-5 + 1e-6 * larger(std::abs(point.x), larger(std::abs(point.y), std::abs(point.z)));
}

/// Whether a way could touch an obstacle with these `bounds`, which are empty for a flat one.
inline bool mayCross(const Bounds& bounds, const glm::dvec3& from, const glm::dvec3& to) {
    return bounds.empty() || bounds.overlapsSpan(from, to);
}

} // namespace ember
