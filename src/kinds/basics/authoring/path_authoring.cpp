#include "authoring/tools.h"
#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/basics/basics.h"
#include "kinds/basics/path.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember::basics {
namespace {

/// The index and position of the point that a click adds: on the curve if the ray passes within
/// `pickRadius`, or else at the end, at the same view depth as the last point.
std::pair<std::size_t, glm::dvec3> findInsertionPoint(const curves::SplineShape& shape,
                                                      const geometry::Ray& ray, double pickRadius) {
    const auto distanceToRay = [&](const glm::dvec3& point) {
        return glm::length(glm::cross(point - ray.origin, ray.direction));
    };
    const geometry::Polyline line = curves::Spline(shape).toPolyline();
    const auto nearest = std::min_element(line.begin(), line.end() - 1,
                                          [&](const glm::dvec3& a, const glm::dvec3& b) {
                                              return distanceToRay(a) < distanceToRay(b);
                                          });
    if (shape.points.size() > 1 && distanceToRay(*nearest) <= pickRadius)
        return {(nearest - line.begin()) / curves::Spline::subdivisionsPerSegment + 1, *nearest};

    const glm::dvec3 last = shape.points.empty() ? glm::dvec3(0) : shape.points.back().position;
    return {shape.points.size(), ray.at(glm::dot(last - ray.origin, ray.direction))};
}

class PathAuthoring : public authoring::Authoring, public authoring::HandleEditor {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        const curves::Spline spline(sim::splineOf(context.object, context.time));
        geometry::Polylines lines = {spline.toPolyline()};

        // An arrowhead shows the path's direction.
        const curves::Spline::Sample end = spline.at(spline.length());
        const double size = std::min(0.2, spline.length() / 10);
        lines.push_back({end.position + end.frame * glm::dvec3(-size / 2, 0, size), end.position,
                         end.position + end.frame * glm::dvec3(size / 2, 0, size)});
        return lines;
    }

    std::vector<authoring::Handle> handles(const model::Object& object, Ticks time) const override {
        const curves::SplineShape shape = sim::splineOf(object, time);
        std::vector<authoring::Handle> all;
        for (std::size_t i = 0; i < shape.points.size(); ++i) {
            const curves::SplinePoint point = shape.resolvedPoint(i);
            const auto pathOf = [i](const char* field) {
                return fmt::format("points.{}.{}", i, field);
            };
            all.push_back({pathOf("position"), point.position});
            if (shape.type == curves::SplineType::BSpline && (i > 0 || shape.closed))
                all.back().previous = (i > 0 ? shape.points[i - 1] : shape.points.back()).position;
            if (hasHandles(shape)) {
                all.push_back({pathOf("in"), point.in, point.position, pathOf("out")});
                all.push_back({pathOf("out"), point.out, point.position, pathOf("in")});
            }
        }
        return all;
    }

    void addHandle(model::Object& object, const geometry::Ray& ray, double pickRadius,
                   Ticks time) const override {
        const auto [index, position] =
            findInsertionPoint(sim::splineOf(object, time), ray, pickRadius);
        const model::PropertyPath points = *model::PropertyPath::find(object.kind(), "points");
        model::insertListEntry(object, points, index);
        object.setValue(points.child(index).child(0),
                        glm::clamp(glm::round(position * 1e4) / 1e4, -model::maxPropertyValue,
                                   model::maxPropertyValue));
    }

    void removeHandle(model::Object& object, std::size_t index) const override {
        const std::size_t handlesPerPoint =
            hasHandles(object.stored<curves::SplineShape>()) ? 3 : 1;
        if (index % handlesPerPoint == 0 && object.stored<curves::SplineShape>().points.size() > 1)
            model::removeListEntry(object, *model::PropertyPath::find(object.kind(), "points"),
                                   index / handlesPerPoint);
    }
};

} // namespace

void registerPathAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<PathAuthoring>(pathKind());
}

} // namespace ember::basics
