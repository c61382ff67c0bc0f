#include "authoring/tools.h"
#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/basics/basics.h"
#include "kinds/basics/path.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// The index and position of the point that a click adds: on the curve if the ray passes within
/// `pickRadius`, or else at the end, at the same view depth as the last point.
std::pair<std::size_t, glm::dvec3> placeForPoint(const SplineShape& shape, const Ray& ray,
                                                 double slack) {
    const auto missOf = [&](const glm::dvec3& point) {
        return glm::length(glm::cross(point - ray.origin, ray.direction));
    };
    const Polyline line = Spline(shape).outline();
    const auto nearest = std::min_element(
        line.begin(), line.end() - 1,
        [&](const glm::dvec3& a, const glm::dvec3& b) { return missOf(a) < missOf(b); });
    if (shape.points.size() > 1 && missOf(*nearest) <= slack)
        return {(nearest - line.begin()) / Spline::stationsPerSegment + 1, *nearest};

    const glm::dvec3 last = shape.points.empty() ? glm::dvec3(0) : shape.points.back().position;
    return {shape.points.size(), ray.at(glm::dot(last - ray.origin, ray.direction))};
}

class PathAuthoring : public Authoring, public HandleEditor {
public:
    Outline guide(const Moment& moment, const FrameObject& /*shown*/) const override {
        const Spline spline(splineOf(moment.object, moment.time));
        Outline lines = {spline.outline()};

        // An arrowhead shows the path's direction.
        const Spline::Place end = spline.at(spline.length());
        const double size = std::min(0.2, spline.length() / 10);
        lines.push_back({end.position + end.frame * glm::dvec3(-size / 2, 0, size), end.position,
                         end.position + end.frame * glm::dvec3(size / 2, 0, size)});
        return lines;
    }

    std::vector<Control> controls(const Object& object, Ticks time) const override {
        const SplineShape shape = splineOf(object, time);
        std::vector<Control> all;
        for (std::size_t i = 0; i < shape.points.size(); ++i) {
            const SplinePoint point = shape.resolved(i);
            const auto pathOf = [i](const char* field) {
                return fmt::format("points.{}.{}", i, field);
            };
            all.push_back({pathOf("position"), point.position});
            if (shape.type == SplineType::BSpline && (i > 0 || shape.closed))
                all.back().previous = (i > 0 ? shape.points[i - 1] : shape.points.back()).position;
            if (hasHandles(shape)) {
                all.push_back({pathOf("in"), point.in, point.position, pathOf("out")});
                all.push_back({pathOf("out"), point.out, point.position, pathOf("in")});
            }
        }
        return all;
    }

    void addControl(Object& object, const Ray& ray, double slack, Ticks time) const override {
        const auto [index, position] = placeForPoint(splineOf(object, time), ray, slack);
        const Slot points = *Slot::find(object.kind(), "points");
        if (insertListEntry(object, points, index))
            object.setValue(
                points.child(index).child(0),
                glm::clamp(glm::round(position * 1e4) / 1e4, -largestNumber, largestNumber));
    }

    void removeControl(Object& object, std::size_t index) const override {
        const std::size_t controlsPerPoint = hasHandles(object.stored<SplineShape>()) ? 3 : 1;
        if (index % controlsPerPoint == 0 && object.stored<SplineShape>().points.size() > 1)
            removeListEntry(object, *Slot::find(object.kind(), "points"), index / controlsPerPoint);
    }
};

} // namespace

void registerPathAuthoring(AuthoringRegistry& registry) {
    registry.add<PathAuthoring>(pathKind());
}

} // namespace ember
