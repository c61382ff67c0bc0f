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
            .unit("m")
            .atLeast(0.1)
            .help("The full size of the box in which it looks for ground."),
        number("radius", &Own::radius)
            .unit("m")
            .within(0, 100)
            .dragStep(0.005)
            .help("How far paths keep from walls and edges. Make it at least the agents' radius."),
        number("height", &Own::height)
            .unit("m")
            .within(0.01, 100)
            .help("The headroom that agents need. Cover must hide the lower half of it."),
        number("step", &Own::step)
            .unit("m")
            .within(0, 100)
            .dragStep(0.005)
            .help("The highest ledge that paths go over."),
        number("slope", &Own::slope)
            .unit("°")
            .within(0, 53)
            .dragStep(0.2)
            .help("The steepest ground that paths go over."),
        number("cell", &Own::cell)
            .unit("m")
            .within(0.005, 100)
            .dragStep(0.001)
            .help("The size of the smallest detail. It is never under 1/768 of the box."),
        number("refresh", &Own::refresh)
            .unit("s")
            .within(0.05, 3600)
            .isTime()
            .help("How often agents plan again, and the mesh follows whatever has moved."),
    });
}

} // namespace

const Kind& navmeshKind() {
    static const Kind kind =
        makeKind<NavmeshSettings>(
            "navmesh",
            "The ground that walkers find their way over, made from the shapes that collide.",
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
