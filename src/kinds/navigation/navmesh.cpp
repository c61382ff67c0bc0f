#include "kinds/navigation/navigation.h"

#include "algo/recast/recast_navmesh.h"
#include "kinds/navigation/navmesh.h"
#include "model/property_table.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::navigation {
namespace {

class NavmeshBehaviour : public sim::Behaviour, public sim::InfluenceProvider {
public:
    bool provides(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::NavigationMesh;
    }
    bool receives(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Collider || influence == sim::InfluenceType::Zone;
    }

    void addInfluences(const model::Document& document, const model::Object& object,
                       Interval interval, sim::Influences& influences) const override {
        influences.navMeshRequests.push_back(navMeshRequestOf({document, object, interval.end}));
    }
};

model::Properties navmeshProperties() {
    using namespace model::table;
    using Own = NavMeshVolumeSettings;
    return properties<Own>({
        vector("extent", &Own::extent)
            .section("Navigation mesh")
            .label("Size")
            .unit("m")
            .atLeast(0.1)
            .keywords("extent, bounds, volume")
            .help("The full size of the box in which walkable ground is found."),
        number("radius", &Own::agentRadius)
            .label("Agent radius")
            .unit("m")
            .within(0, 100)
            .dragStep(0.005)
            .keywords("clearance")
            .help("The distance that paths keep from walls and edges. Make it at least the agents' "
                  "own radius."),
        number("height", &Own::agentHeight)
            .label("Agent height")
            .unit("m")
            .within(0.01, 100)
            .help("The headroom that agents need. To count as cover, an obstacle must hide the "
                  "lower half of this height."),
        number("step", &Own::stepHeight)
            .label("Step height")
            .unit("m")
            .within(0, 100)
            .dragStep(0.005)
            .keywords("max climb, stairs")
            .help("The highest ledge that a path can cross."),
        number("slope", &Own::maxSlope)
            .label("Max slope")
            .unit("°")
            .within(0, 53)
            .dragStep(0.2)
            .keywords("angle")
            .help("The steepest ground that a path can cross."),
        number("cell", &Own::cellSize)
            .label("Cell size")
            .unit("m")
            .within(0.005, 100)
            .dragStep(0.001)
            .keywords("voxel size, resolution")
            .help("The size of the smallest detail in the mesh. It is never less than 1/768 of the "
                  "box."),
        number("refresh", &Own::updateInterval)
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

const model::Kind& navmeshKind() {
    static const model::Kind kind =
        model::makeKind<NavMeshVolumeSettings>(
            "navmesh",
            "The walkable surface on which agents find paths. It is built "
            "from the scene's colliders.",
            navmeshProperties())
            .withBehaviour<NavmeshBehaviour>()
            .withTemplates({{"Navigation mesh", "navmesh", NavMeshVolumeSettings{}}}, "Navigation");
    return kind;
}

sim::NavMeshRequest navMeshRequestOf(const sim::EvalContext& context) {
    const auto& settings = context.object.stored<NavMeshVolumeSettings>();
    const glm::dmat4 transform =
        sim::worldPose(context.document, context.object, context.time).matrix;
    geometry::Bounds bounds;
    for (const glm::dvec3& corner :
         geometry::Bounds{-settings.extent / 2.0, settings.extent / 2.0}.corners())
        bounds.add(geometry::transformPoint(transform, corner));
    return {{bounds, settings.agentRadius, settings.agentHeight, settings.stepHeight,
             settings.maxSlope, settings.cellSize},
            toTicks(settings.updateInterval),
            recast::buildRecastNavMesh};
}

} // namespace ember::navigation
