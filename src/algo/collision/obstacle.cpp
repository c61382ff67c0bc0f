#include "algo/collision/obstacle.h"

#include "algo/collision/solid_obstacles.h"
#include "algo/geometry/rotation.h"

namespace ember {
namespace {

/// A quad's transform with its Y axis replaced by the unit normal, so that it can be inverted.
glm::dmat4 withUnitNormal(glm::dmat4 placing) {
    const glm::dvec3 area = glm::cross(glm::dvec3(placing[2]), glm::dvec3(placing[0]));
    placing[1] = glm::dvec4(directionOf(area, glm::dvec3(0)), 0);
    return placing;
}

class PanelObstacle : public Obstacle {
public:
    PanelObstacle(const ObstacleShape& shape, double ballRadius)
        : Obstacle(withUnitNormal(shape.begin), withUnitNormal(shape.end), ballRadius) {
        if (!moves())
            still_ = placed(0);
    }

    std::optional<Touch> sweep(const Arc& arc, double from, double to, bool slides) const override {
        if (slides)
            return std::nullopt;
        const auto hit = still_ ? ember::sweep(arc, *still_, *still_, radius())
                                : ember::sweep(arc, placed(from), placed(to), radius());
        if (!hit)
            return std::nullopt;
        return restingAt(from + (to - from) * hit->share, pointOn(arc, hit->share), hit->front);
    }

    std::optional<Touch> holdOff(const Touch& support, const glm::dvec3& point,
                                 double share) const override {
        const bool front = glm::dot(support.normal, placed(support.share).normal()) > 0;
        if (clearance(placed(share), point, front) >= radius())
            return std::nullopt;
        return restingAt(share, point, front);
    }

    std::optional<glm::dvec3> offsetTo(const glm::dvec3& point, double reach) const override {
        const Panel panel = placed(1);
        const glm::dvec3 offset =
            point - panel.pointAt(glm::clamp(panel.coordinatesOf(point), -1.0, 1.0));
        return glm::length(offset) < reach ? std::optional(offset) : std::nullopt;
    }

    std::optional<Panel> panelAt(double share) const override { return placed(share); }

private:
    Panel placed(double share) const {
        if (still_)
            return *still_;
        const glm::dmat4 placing = placingAt(share);
        return {placing[3], placing[0] / 2.0, placing[2] / 2.0};
    }

    Touch restingAt(double share, const glm::dvec3& point, bool front) const {
        const Panel panel = placed(share);
        const glm::dvec3 normal = front ? panel.normal() : -panel.normal();
        return {share, point - normal * (clearance(panel, point, front) - radius()), normal};
    }

    std::optional<Panel> still_;
};

} // namespace

std::unique_ptr<Obstacle> Obstacle::make(const ObstacleShape& shape, double radius) {
    const bool isPanel = shape.form == ObstacleShape::Form::Panel;
    if (!inverseOf(isPanel ? withUnitNormal(shape.end) : shape.end))
        return nullptr;
    if (isPanel)
        return std::make_unique<PanelObstacle>(shape, radius);
    if (shape.form == ObstacleShape::Form::Capsule)
        return std::make_unique<CapsuleObstacle>(shape, radius);
    return std::make_unique<MeshObstacle>(shape, radius);
}

Obstacle::Obstacle(const glm::dmat4& begin, const glm::dmat4& end, double radius)
    : begin_(inverseOf(begin) ? begin : end), end_(end), radius_(radius), moves_(begin_ != end_) {}

glm::dvec3 Obstacle::carry(const glm::dvec3& point, double from, double to) const {
    return moves_ && from != to ? transformPoint(motion(from, to), point) : point;
}

glm::dvec3 Obstacle::carryNormal(const glm::dvec3& normal, double from, double to) const {
    return moves_ ? directionOf(normalMatrix(motion(from, to)) * normal, normal) : normal;
}

glm::dmat4 Obstacle::motion(double from, double to) const {
    const std::optional<glm::dmat4> undo = inverseOf(placingAt(from));
    return undo ? placingAt(to) * *undo : glm::dmat4(1);
}

} // namespace ember
