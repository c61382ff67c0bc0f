#include "kinds/physics/authoring/physics_authoring.h"
#include "kinds/physics/authoring/take_finder.h"
#include "kinds/physics/physics.h"

#include <fmt/format.h>

namespace ember::physics {
namespace {

class OutcomeAuthoring : public authoring::Authoring, public authoring::SettingsSearch {
public:
    Result<std::vector<authoring::SettingsSearchResult>>
    search(const model::DocumentPtr& document, const model::ObjectId& id,
           const authoring::ProgressCallback& onProgress) const override {
        return findTakes(document, id, onProgress);
    }

    std::vector<authoring::Operation> operations() const override {
        return {{"Forget the take",
                 "Clear the chosen take, so that the bodies move without its changes.",
                 [](model::Document& document, const model::ObjectId& id,
                    const authoring::OperationContext&) -> Result<> {
                     document.modify(id, [](model::Object& object) {
                         object.stored<OutcomeSettings>().take.clear();
                     });
                     return {};
                 }}};
    }

    void addOverlay(const sim::EvalContext& context, sim::DebugOverlay& overlay) const override {
        geometry::Polylines places;
        for (const OutcomeSettings::Goal& goal : context.object.stored<OutcomeSettings>().goals) {
            if (const model::Object* target = context.document.findReferenced(goal.target);
                target && goal.type == OutcomeSettings::Goal::Type::EndsAt)
                geometry::appendPolylines(
                    places, geometry::wireSphere(goal.distance),
                    sim::worldPose(context.document, *target, context.time).position());
        }
        if (!places.empty())
            overlay.marks.push_back({"Must end here", {1, 1, 1, 0.6}, places});
    }

    model::Diagnostics diagnostics(const model::Document& /*document*/,
                                   const model::Object& object) const override {
        const std::vector<OutcomeSettings::Goal>& goals = object.stored<OutcomeSettings>().goals;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (goals[i].body.empty() ||
                (goals[i].type == OutcomeSettings::Goal::Type::EndsAt && goals[i].target.empty()))
                return {{fmt::format("goals.{}", i),
                         "the goal needs a body, and a target if the body must end at one"}};
        }
        return {};
    }
};

} // namespace

void registerOutcomeAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<OutcomeAuthoring>(outcomeKind());
}

} // namespace ember::physics
