#include "kinds/navigation/navigation.h"

#include "ai/survey.h"
#include "model/property_table.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

struct NavmeshSettings {
    glm::dvec3 extent{30, 8, 30};
    double radius = 0.3;
    double height = 1.8;
    double step = 0.2;
    double slope = 45;
    double cell = 0.15;
    double refresh = 0.5;
};

Navigation navigationOf(const Moment& moment) {
    const auto& own = moment.object.stored<NavmeshSettings>();
    const glm::dmat4 placing = worldPose(moment.document, moment.object, moment.time).matrix;
    Bounds bounds;
    for (const glm::dvec3& corner : Bounds{-own.extent / 2.0, own.extent / 2.0}.corners())
        bounds.add(transformPoint(placing, corner));
    return {{bounds, own.radius, own.height, own.step, own.slope, own.cell}, toTicks(own.refresh)};
}

class NavmeshBehaviour : public Behaviour {
public:
    bool provides(const Object& /*object*/, Capability capability) const override {
        return capability == Capability::Navigation;
    }
    bool feels(const Object& /*object*/, Capability capability) const override {
        return capability == Capability::Collider || capability == Capability::Zone;
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        surroundings.navigation.push_back(navigationOf({document, object, interval.end}));
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        shown.guide = boxOutline(moment.object.stored<NavmeshSettings>().extent);
    }

    void explain(const Moment& moment, Insight& insight) const override {
        const Ticks refresh = navigationOf(moment).refresh;
        const Moment last{moment.document, moment.object,
                          floorDivide(moment.time, refresh) * refresh};
        const auto survey = surveyOf(navigationOf(last).settings, surroundingsAt(last), {});
        if (!survey->mesh) {
            insight.notes.push_back("It " + survey->mesh.error().cause + '.');
            return;
        }

        std::array<Insight::Mark, 3> marks{{{"Cheaper ground", markColor(2), {}, true},
                                            {"Open ground", markColor(1), {}, true},
                                            {"Dearer ground", markColor(0), {}, true}}};
        for (NavMesh::Polygon& polygon : survey->mesh->polygons()) {
            const double cost = survey->zoneCostOf(polygon.area);
            polygon.corners.push_back(polygon.corners.front());
            marks[cost < 1 ? 0 : cost > 1 ? 2 : 1].lines.push_back(std::move(polygon.corners));
        }
        std::copy_if(marks.begin(), marks.end(), std::back_inserter(insight.marks),
                     [](const Insight::Mark& mark) { return !mark.lines.empty(); });
    }

    Doubts doubts(const Document& document, const Object& object) const override {
        for (const ObjectPtr& other : document.objects()) {
            if (&other->kind() == &object.kind() && other->id < object.id)
                return {{"extent", "agents use one navigation mesh, which is " +
                                       inQuotes(other->displayName())}};
        }
        return {};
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

} // namespace ember
