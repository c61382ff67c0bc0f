#include "kinds/basics/basics.h"

#include "model/object_edits.h"
#include "model/property_table.h"
#include "sim/behaviour.h"

#include <fmt/format.h>

namespace ember {
namespace {

bool hasHandles(const SplineShape& shape) {
    return shape.type == SplineType::Bezier;
}

/// Where a click adds a point: on the curve if it is that close, or else at the end, as deep in
/// the view as the last point.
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

class PathBehaviour : public Behaviour {
public:
    SplineShape route(const Object& object, Ticks time) const override {
        return object.settingsAt<SplineShape>(time);
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        const Spline spline(route(moment.object, moment.time));
        shown.guide = {spline.outline()};

        // An arrowhead shows which way it runs.
        const Spline::Place end = spline.at(spline.length());
        const double size = std::min(0.2, spline.length() / 10);
        shown.guide.push_back({end.position + end.frame * glm::dvec3(-size / 2, 0, size),
                               end.position,
                               end.position + end.frame * glm::dvec3(size / 2, 0, size)});
    }

    std::vector<Control> controls(const Object& object, Ticks time) const override {
        const SplineShape shape = route(object, time);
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
        const auto [index, position] = placeForPoint(route(object, time), ray, slack);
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

Properties pathProperties() {
    using namespace table;
    return properties<SplineShape>({
        choice("curve", &SplineShape::type, {"b-spline", "catmull-rom", "bezier"})
            .section("Path")
            .help("A B-spline is the smoothest, but passes through only its end points. A Bézier "
                  "has handles."),
        flag("closed", &SplineShape::closed).help("Whether the last point joins the first."),
        list("points", &SplineShape::points, "point",
             {
                 vector("position", &SplinePoint::position)
                     .unit("m")
                     .keyable()
                     .help("In the path's own space."),
                 vector("in", &SplinePoint::in)
                     .unit("m")
                     .keyable()
                     .whenOutermost(hasHandles)
                     .help("The handle that arrives, as an offset. With both at zero, they are "
                           "automatic."),
                 vector("out", &SplinePoint::out)
                     .unit("m")
                     .keyable()
                     .whenOutermost(hasHandles)
                     .help("The handle that leaves, as an offset."),
             })
            .help("Drag them in the viewport. Ctrl+click adds one, or removes the one clicked."),
    });
}

SplineShape gentleBends() {
    return {SplineType::CatmullRom,
            false,
            {{{-3, 0, 0}}, {{-1, 0.6, -1.5}}, {{1, 0.6, 1.5}}, {{3, 0, 0}}}};
}

SplineShape ringOfSix() {
    return {SplineType::CatmullRom,
            true,
            {{{3, 0, 0}},
             {{1.5, 0, -2.6}},
             {{-1.5, 0, -2.6}},
             {{-3, 0, 0}},
             {{-1.5, 0, 2.6}},
             {{1.5, 0, 2.6}}}};
}

} // namespace

const Kind& pathKind() {
    static const Kind kind =
        makeKind<SplineShape>("path", "A curve for objects to follow.", pathProperties())
            .doing<PathBehaviour>()
            .offering({{"Path", "path", gentleBends(), {0, 1, 0}},
                       {"Round path", "path", ringOfSix(), {0, 1, 0}}});
    return kind;
}

} // namespace ember
