#include "ai/baked_navmesh.h"
#include "core/text.h"
#include "kinds/navigation/authoring/navigation_authoring.h"
#include "kinds/navigation/navigation.h"
#include "kinds/navigation/navmesh.h"

namespace ember::navigation {
namespace {

class NavmeshAuthoring : public authoring::Authoring {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        return geometry::wireBox(context.object.stored<NavMeshVolumeSettings>().extent);
    }

    void addOverlay(const sim::EvalContext& context, sim::DebugOverlay& overlay) const override {
        const Ticks updateInterval = navMeshRequestOf(context).refreshInterval;
        const sim::EvalContext last{context.document, context.object,
                                    floorDivide(context.time, updateInterval) * updateInterval};
        const auto baked = ai::bakeNavMesh(navMeshRequestOf(last), sim::influencesAt(last), {});
        if (!baked->mesh) {
            overlay.notes.push_back("It " + baked->mesh.error().message + '.');
            return;
        }

        std::array<sim::DebugOverlay::Mark, 3> marks{
            {{"Low-cost ground", sim::markColor(2), {}, true},
             {"Open ground", sim::markColor(1), {}, true},
             {"High-cost ground", sim::markColor(0), {}, true}}};
        for (agents::NavMesh::Polygon& polygon : (*baked->mesh)->polygons()) {
            const double cost = baked->zoneCostOf(polygon.area);
            polygon.corners.push_back(polygon.corners.front());
            marks[cost < 1 ? 0 : cost > 1 ? 2 : 1].lines.push_back(std::move(polygon.corners));
        }
        std::copy_if(marks.begin(), marks.end(), std::back_inserter(overlay.marks),
                     [](const sim::DebugOverlay::Mark& mark) { return !mark.lines.empty(); });
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        for (const model::ObjectPtr& other : document.objects()) {
            if (&other->kind() == &object.kind() && other->id < object.id)
                return {{"extent", "agents use one navigation mesh, which is " +
                                       inQuotes(other->displayName())}};
        }
        return {};
    }
};

} // namespace

void registerNavmeshAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<NavmeshAuthoring>(navmeshKind());
}

} // namespace ember::navigation
