#include "kinds/basics/basics.h"

#include "kinds/basics/path.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

namespace ember {
namespace {

class PathBehaviour : public Behaviour, public PathProvider {
public:
    SplineShape route(const Object& object, Ticks time) const override {
        return object.settingsAt<SplineShape>(time);
    }
};

Properties pathProperties() {
    using namespace table;
    return properties<SplineShape>({
        choice("curve", &SplineShape::type, {"b-spline", "catmull-rom", "bezier"})
            .section("Path")
            .label("Curve type")
            .optionLabels(
                {{"b-spline", "B-spline"}, {"catmull-rom", "Catmull-Rom"}, {"bezier", "Bézier"}})
            .keywords("spline, interpolation")
            .help("A B-spline is the smoothest, but passes through only its end points. A "
                  "Catmull-Rom curve passes through every point, and a Bézier also has handles."),
        flag("closed", &SplineShape::closed)
            .keywords("cyclic, loop")
            .help("Joins the last point to the first, to make a loop."),
        list("points", &SplineShape::points, "point",
             {
                 vector("position", &SplinePoint::position)
                     .unit("m")
                     .keyable()
                     .help("The position of the point, in the path's local space."),
                 vector("in", &SplinePoint::in)
                     .label("In handle")
                     .unit("m")
                     .keyable()
                     .whenOutermost(hasHandles)
                     .keywords("tangent")
                     .help("The incoming handle, as an offset from the point. If both handles are "
                           "zero, they are automatic."),
                 vector("out", &SplinePoint::out)
                     .label("Out handle")
                     .unit("m")
                     .keyable()
                     .whenOutermost(hasHandles)
                     .keywords("tangent")
                     .help("The outgoing handle, as an offset from the point."),
             })
            .keywords("vertices, knots")
            .help("The control points, which you can drag in the viewport. Ctrl+click adds a "
                  "point, or removes the one clicked."),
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
            .withRoles({ObjectRole::Path})
            .offering({{"Path", "path", gentleBends(), {0, 1, 0}},
                       {"Round path", "path", ringOfSix(), {0, 1, 0}}});
    return kind;
}

} // namespace ember
