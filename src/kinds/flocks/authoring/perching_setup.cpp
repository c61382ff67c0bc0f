#include "kinds/flocks/authoring/perching_setup.h"

#include "ai/state_machine.h"
#include "kinds/flocks/flock.h"
#include "model/object_edits.h"
#include "sim/behaviour.h"

namespace ember::flocks {
namespace {

/// The visible surface whose top is nearest to the flock.
model::ObjectId findNearestPerch(const model::Document& document, const model::Object& flock) {
    const glm::dvec3 origin = sim::worldPose(document, flock, 0).position();
    std::pair<double, model::ObjectId> nearest(model::maxPropertyValue, {});
    for (const model::ObjectPtr& object : document.objects()) {
        if (!object->kind().hasRole(model::ObjectRole::Surface))
            continue;
        const sim::FrameObject drawn = sim::presentWithoutState({document, *object, 0});
        if (const geometry::Bounds bounds = drawn.bounds(); drawn.visible && !bounds.empty()) {
            // A floor is chosen only if there is nothing else.
            const double penalty = bounds.max.y - bounds.min.y < 1e-3 * bounds.radius()
                                       ? model::maxPropertyValue / 2
                                       : 0;
            nearest = std::min(nearest, {glm::distance(origin, {bounds.centre().x, bounds.max.y,
                                                                bounds.centre().z}) +
                                             penalty,
                                         object->id});
        }
    }
    return nearest.second;
}

ai::StateMachine perchingMachine(const model::ObjectId& perch, double speed) {
    using Action = ai::StateMachine::Action;
    using Condition = ai::StateMachine::Condition;
    const Action land{.type = Action::Type::Land, .target = perch, .moveSpeed = speed};
    const Condition threatened{.type = Condition::Type::Near, .tag = "threat", .distance = 4};
    const Condition safe{
        .type = Condition::Type::Near, .negate = true, .tag = "threat", .distance = 5};
    const auto after = [](double least, double most) {
        return Condition{.seconds = {least, most}};
    };

    ai::StateMachine machine;
    machine.states = {{"perched", {}, {land}},
                      {"alert", {}, {{.type = Action::Type::Stop}}},
                      {"startled",
                       {},
                       {{.type = Action::Type::TakeOff, .moveSpeed = std::round(16 * speed) / 10},
                        {.type = Action::Type::Send, .event = "alarm", .eventRange = 1}}},
                      {"flying", {}, {{.type = Action::Type::Flock, .moveSpeed = speed}}},
                      {"landing", {}, {land}}};
    machine.transitions = {
        {"perched", "alert", {threatened}},
        {"perched", "alert", {{.type = Condition::Type::Event, .event = "alarm"}}},
        {"alert", "startled", {after(0.05, 0.35)}},
        {"startled", "flying", {after(0.4, 0.9)}},
        {"flying", "landing", {after(3, 6), safe}},
        {"landing", "perched", {{.type = Condition::Type::Arrived}}},
        {"landing", "startled", {threatened}}};
    machine.layout = {{"", -200, 0},        {"perched", 0, 0},    {"alert", 290, 0},
                      {"startled", 580, 0}, {"flying", 580, 150}, {"landing", 0, 150}};
    return machine;
}

} // namespace

Result<> addPerchingMachine(model::Document& document, const model::ObjectId& id,
                            const authoring::OperationContext& context) {
    const model::Kind* kind = context.kinds->findByRole(model::ObjectRole::StateMachine);
    if (!kind)
        return Error{{}, {}, "this build has no state machines"};
    const model::Object flock = document.at(id);
    const model::ObjectId perch = findNearestPerch(document, flock);
    if (perch.empty())
        return Error{{}, {}, "there is nothing to perch on; add a tree or a shape first"};

    const model::ObjectId machine =
        model::addObject(document, *kind,
                         {flock.displayName() + " states", "machine",
                          perchingMachine(perch, flock.stored<Flock>().maxSpeed)});
    document.modify(id, [&](model::Object& object) {
        object.stored<Flock>().machine = machine;
        // Otherwise a threat that starts nearby would startle the agents before the first frame.
        object.stored<Flock>().prewarm = 0;
    });
    return {};
}

} // namespace ember::flocks
