#include "kinds/basics/basics.h"

#include "kinds/basics/path.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

namespace ember::basics {
namespace {

class PathBehaviour : public sim::Behaviour, public sim::PathProvider {
public:
    curves::SplineShape spline(const model::Object& object, Ticks time) const override {
        return object.settingsAt<curves::SplineShape>(time);
    }
};

model::Properties pathProperties() {
    using namespace model::table;
    return properties<curves::SplineShape>({
        choice("curve", &curves::SplineShape::type, {"b-spline", "catmull-rom", "bezier"})
            .section("Path")
            .label("Curve type")
            .optionLabels(
                {{"b-spline", "B-spline"}, {"catmull-rom", "Catmull-Rom"}, {"bezier", "Bézier"}})
            .keywords("spline, interpolation")
            .help("A B-spline is the smoothest, but passes through only its end points. A "
                  "Catmull-Rom curve passes through every point, and a Bézier also has handles."),
        flag("closed", &curves::SplineShape::closed)
            .keywords("cyclic, loop")
            .help("Joins the last point to the first, to make a loop."),
        list("points", &curves::SplineShape::points, "point",
             {
                 vector("position", &curves::SplinePoint::position)
                     .unit("m")
                     .keyable()
                     .help("The position of the point, in the path's local space."),
                 vector("in", &curves::SplinePoint::in)
                     .label("In handle")
                     .unit("m")
                     .keyable()
                     .whenSettings(hasHandles)
                     .keywords("tangent")
                     .help("The incoming handle, as an offset from the point. If both handles are "
                           "zero, they are automatic."),
                 vector("out", &curves::SplinePoint::out)
                     .label("Out handle")
                     .unit("m")
                     .keyable()
                     .whenSettings(hasHandles)
                     .keywords("tangent")
                     .help("The outgoing handle, as an offset from the point."),
             })
            .keywords("vertices, knots")
            .help("The control points, which you can drag in the viewport. Ctrl+click adds a "
                  "point, or removes the one clicked."),
    });
}

curves::SplineShape openPathTemplate() {
    return {curves::SplineType::CatmullRom,
            false,
            {{{-3, 0, 0}}, {{-1, 0.6, -1.5}}, {{1, 0.6, 1.5}}, {{3, 0, 0}}}};
}

curves::SplineShape closedPathTemplate() {
    return {curves::SplineType::CatmullRom,
            true,
            {{{3, 0, 0}},
             {{1.5, 0, -2.6}},
             {{-1.5, 0, -2.6}},
             {{-3, 0, 0}},
             {{-1.5, 0, 2.6}},
             {{1.5, 0, 2.6}}}};
}

std::vector<model::ObjectTemplate> pathTemplates() {
    return {{"Path", "path", openPathTemplate(), {0, 1, 0}},
            {"Round path", "path", closedPathTemplate(), {0, 1, 0}}};
}

} // namespace

const model::Kind& pathKind() {
    static const model::Kind kind = model::makeKind<curves::SplineShape>(
                                        "path", "A curve for objects to follow.", pathProperties())
                                        .withBehaviour<PathBehaviour>()
                                        .withRoles({model::ObjectRole::Path})
                                        .withTemplates(pathTemplates);
    return kind;
}

} // namespace ember::basics
