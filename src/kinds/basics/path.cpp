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
            .withRoles({ObjectRole::Path})
            .offering({{"Path", "path", gentleBends(), {0, 1, 0}},
                       {"Round path", "path", ringOfSix(), {0, 1, 0}}});
    return kind;
}

} // namespace ember
