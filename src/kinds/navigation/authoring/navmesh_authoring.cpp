#include "ai/survey.h"
#include "core/text.h"
#include "kinds/navigation/authoring/navigation_authoring.h"
#include "kinds/navigation/navigation.h"
#include "kinds/navigation/navmesh.h"

namespace ember {
namespace {

class NavmeshAuthoring : public Authoring {
public:
    Outline guide(const Moment& moment, const FrameObject& /*shown*/) const override {
        return boxOutline(moment.object.stored<NavmeshSettings>().extent);
    }

    void explain(const Moment& moment, Insight& insight) const override {
        const Ticks refresh = navigationOf(moment).refresh;
        const Moment last{moment.document, moment.object,
                          floorDivide(moment.time, refresh) * refresh};
        const auto survey = surveyOf(navigationOf(last), surroundingsAt(last), {});
        if (!survey->mesh) {
            insight.notes.push_back("It " + survey->mesh.error().cause + '.');
            return;
        }

        std::array<Insight::Mark, 3> marks{{{"Low-cost ground", markColor(2), {}, true},
                                            {"Open ground", markColor(1), {}, true},
                                            {"High-cost ground", markColor(0), {}, true}}};
        for (NavMesh::Polygon& polygon : (*survey->mesh)->polygons()) {
            const double cost = survey->zoneCostOf(polygon.area);
            polygon.corners.push_back(polygon.corners.front());
            marks[cost < 1 ? 0 : cost > 1 ? 2 : 1].lines.push_back(std::move(polygon.corners));
        }
        std::copy_if(marks.begin(), marks.end(), std::back_inserter(insight.marks),
                     [](const Insight::Mark& mark) { return !mark.lines.empty(); });
    }

    Diagnostics doubts(const Document& document, const Object& object) const override {
        for (const ObjectPtr& other : document.objects()) {
            if (&other->kind() == &object.kind() && other->id < object.id)
                return {{"extent", "agents use one navigation mesh, which is " +
                                       inQuotes(other->displayName())}};
        }
        return {};
    }
};

} // namespace

void registerNavmeshAuthoring(AuthoringRegistry& registry) {
    registry.add<NavmeshAuthoring>(navmeshKind());
}

} // namespace ember
