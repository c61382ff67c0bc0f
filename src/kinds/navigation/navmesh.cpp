#include "kinds/navigation/navigation.h"

#include "algo/recast/recast_navmesh.h"
#include "kinds/navigation/navmesh.h"
#include "model/property_table.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

class NavmeshBehaviour : public Behaviour, public InfluenceProvider {
public:
    bool provides(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::Navigation;
    }
    bool feels(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::Collider || influence == Influence::Zone;
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        surroundings.navigation.push_back(navigationOf({document, object, interval.end}));
    }
};

Properties navmeshProperties() {
    using namespace table;
    using Own = NavmeshSettings;
    return properties<Own>({
        vector("extent", &Own::extent)
            .section("Navigation mesh")
            .label("Size")
            .unit("m")
            .atLeast(0.1)
            .keywords("extent, bounds, volume")
            .help("The full size of the box in which walkable ground is found."),
        number("radius", &Own::radius)
            .label("Agent radius")
            .unit("m")
            .within(0, 100)
            .dragStep(0.005)
            .keywords("clearance")
            .help("The distance that paths keep from walls and edges. Make it at least the agents' "
                  "own radius."),
        number("height", &Own::height)
            .label("Agent height")
            .unit("m")
            .within(0.01, 100)
            .help("The headroom that agents need. To count as cover, an obstacle must hide the "
                  "lower half of this height."),
        number("step", &Own::step)
            .label("Step height")
            .unit("m")
            .within(0, 100)
            .dragStep(0.005)
            .keywords("max climb, stairs")
            .help("The highest ledge that a path can cross."),
        number("slope", &Own::slope)
            .label("Max slope")
            .unit("°")
            .within(0, 53)
            .dragStep(0.2)
            .keywords("angle")
            .help("The steepest ground that a path can cross."),
        number("cell", &Own::cell)
            .label("Cell size")
            .unit("m")
            .within(0.005, 100)
            .dragStep(0.001)
            .keywords("voxel size, resolution")
            .help("The size of the smallest detail in the mesh. It is never less than 1/768 of the "
                  "box."),
        number("refresh", &Own::refresh)
            .label("Update interval")
            .unit("s")
            .within(0.05, 3600)
            .isTime()
            .keywords("refresh, rebake, repath")
            .help("The time between updates, in which the mesh is rebuilt around moved objects and "
                  "agents plan new paths."),
    });
}

} // namespace

const Kind& navmeshKind() {
    static const Kind kind =
        makeKind<NavmeshSettings>("navmesh",
                                  "The walkable surface on which agents find paths. It is built "
                                  "from the scene's colliders.",
                                  navmeshProperties())
            .doing<NavmeshBehaviour>()
            .offering({{"Navigation mesh", "navmesh", NavmeshSettings{}}}, "Navigation");
    return kind;
}

Navigation navigationOf(const Moment& moment) {
    const auto& own = moment.object.stored<NavmeshSettings>();
    const glm::dmat4 placing = worldPose(moment.document, moment.object, moment.time).matrix;
    Bounds bounds;
    for (const glm::dvec3& corner : Bounds{-own.extent / 2.0, own.extent / 2.0}.corners())
        bounds.add(transformPoint(placing, corner));
    return {{bounds, own.radius, own.height, own.step, own.slope, own.cell},
            toTicks(own.refresh),
            buildRecastNavMesh};
}

} // namespace ember
