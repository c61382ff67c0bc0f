#include "kinds/physics/authoring/physics_authoring.h"
#include "kinds/physics/authoring/take_finder.h"
#include "kinds/physics/physics.h"

#include <fmt/format.h>

namespace ember {
namespace {

class OutcomeAuthoring : public Authoring, public SettingsSearch {
public:
    Result<std::vector<Proposal>> search(const DocumentPtr& document, const ObjectId& id,
                                         const GoOn& goOn) const override {
        return findTakes(document, id, goOn);
    }

    std::vector<Operation> operations() const override {
        return {{"Forget the take",
                 "Clear the chosen take, so that the bodies move without its changes.",
                 [](Document& document, const ObjectId& id, const Task&) -> Result<> {
                     document.modify(
                         id, [](Object& object) { object.stored<Directive>().take.clear(); });
                     return {};
                 }}};
    }

    void explain(const Moment& moment, Insight& insight) const override {
        Outline places;
        for (const Directive::Goal& goal : moment.object.stored<Directive>().goals) {
            if (const Object* target = moment.document.follow(goal.target);
                target && goal.type == Directive::Goal::Type::EndsAt)
                append(places, sphereOutline(goal.distance),
                       worldPose(moment.document, *target, moment.time).position());
        }
        if (!places.empty())
            insight.marks.push_back({"Must end here", {1, 1, 1, 0.6}, places});
    }

    Diagnostics doubts(const Document& /*document*/, const Object& object) const override {
        const std::vector<Directive::Goal>& goals = object.stored<Directive>().goals;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (goals[i].body.empty() ||
                (goals[i].type == Directive::Goal::Type::EndsAt && goals[i].target.empty()))
                return {{fmt::format("goals.{}", i),
                         "the goal needs a body, and a target if the body must end at one"}};
        }
        return {};
    }
};

} // namespace

void registerOutcomeAuthoring(AuthoringRegistry& registry) {
    registry.add<OutcomeAuthoring>(outcomeKind());
}

} // namespace ember
