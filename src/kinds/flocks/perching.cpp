#include "kinds/flocks/perching.h"

#include "algo/curves/tangents.h"

namespace ember::flocks {
namespace {

using PerchAction = ai::StateMachine::Action::Type;

constexpr double takeOffSlope = 0.9;
constexpr double launchSpeedFraction = 0.5;
constexpr double liftOffSeconds = 0.3;
constexpr double maxFlareSeconds = 0.7;
constexpr double hoverWingbeatsPerSecond = 5;

glm::dvec3 levelFacingOf(const glm::dvec3& direction) {
    return geometry::normalizeOr(geometry::horizontalPart(direction), {0, 0, -1});
}

/// Whether the agent's movement is to land on the object that it has a place on.
bool landsOnItsPerch(const sim::Step& step, AgentActivity& activity) {
    const ai::MoveTask* task = activity.task();
    return task && task->action.type == PerchAction::Land &&
           (task->action.target == activity.perch.object ||
            step.document.at(activity.perch.object).hasTag(task->action.tag));
}

} // namespace

double flareDistanceOf(const ai::StateMachine::Action& land, double radius) {
    return std::max(5 * radius, land.moveSpeed / 4);
}

glm::dvec3 takeOffDirectionOf(const AgentActivity& activity, const glm::dvec3& position,
                              const glm::dvec3& heading) {
    const std::optional<ai::PerceivedObject>& cause = activity.machine.lastPerceived;
    const glm::dvec3 ahead = geometry::normalizeOr(geometry::horizontalPart(heading), {0, 0, -1});
    const glm::dvec3 away = geometry::normalizeOr(
        geometry::horizontalPart(cause ? position - cause->position : ahead), ahead);
    return glm::normalize(away + glm::dvec3(0, takeOffSlope, 0));
}

void Perching::updateSites(std::vector<AgentActivity>& activities) {
    for (AgentActivity& activity : activities) {
        Perch& perch = activity.perch;
        if (perch.phase == Perch::Phase::Airborne)
            continue;
        const glm::dvec3 previous = perch.centre.position;
        if (!sites_.follow(perch) ||
            (!perch.isOnSurface() && !landsOnItsPerch(flockStep_.step, activity)))
            setPhase(perch, Perch::Phase::Airborne);
        perch.centre.velocity = (perch.centre.position - previous) / seconds();
    }
    for (std::size_t i = 0; i < activities.size(); ++i) {
        if (activities[i].perch.phase == Perch::Phase::Airborne &&
            chooseSite(flockStep_.crowd[i].id, activities[i]))
            setPhase(activities[i].perch, Perch::Phase::Approaching);
    }
}

void Perching::constrain(const agents::AgentState& before, agents::AgentState& after,
                         AgentRef agent) {
    AgentActivity& activity = *agent.activity;
    Perch& perch = activity.perch;
    ai::MoveTask* task = activity.task();
    if (task && perch.phase == Perch::Phase::Approaching)
        beginFlare(before, task->action, agent.animation.facing, perch);

    if (perch.isOnSurface() && staysOnSurface(activity))
        holdOnSurface(after, agent);
    else if (perch.isOnSurface())
        launch(before, after, agent);
    else
        perch.contactWeight = std::max(0.0, perch.contactWeight - seconds() / liftOffSeconds);

    if (perch.contactWeight > 0 && perch.phase != Perch::Phase::Perched)
        activity.extraCycles += hoverWingbeatsPerSecond * seconds();
    if (task &&
        (task->action.type == PerchAction::Land || task->action.type == PerchAction::TakeOff))
        task->hasArrived = task->action.type == PerchAction::Land
                               ? perch.phase == Perch::Phase::Perched
                               : perch.contactWeight == 0;
}

void Perching::placeAtStart(agents::AgentState& body, AgentRef agent) {
    if (!agent.activity || !chooseSite(body.id, *agent.activity))
        return;
    Perch& perch = agent.activity->perch;
    perch.phase = Perch::Phase::Perched;
    perch.facing =
        glm::conjugate(sites_.orientationOf(perch.object)) * levelFacingOf(agent.animation.facing);
    holdOnSurface(body, agent);
}

bool Perching::chooseSite(std::uint64_t id, AgentActivity& activity) {
    const sim::Step& step = flockStep_.step;
    const ai::MoveTask* task = activity.task();
    if (!task || task->action.type != PerchAction::Land)
        return false;
    const std::uint64_t key = hashCombine(
        agentRandomOf(step.document, step.object).bits(id, RandomChannel::Perch), step.index);
    return sites_.choose(ai::findTargetObjects(step, task->action.target, task->action.tag), key,
                         activity.perch);
}

bool Perching::staysOnSurface(AgentActivity& activity) const {
    const ai::MoveTask* task = activity.task();
    return task &&
           (task->action.type >= PerchAction::Face || landsOnItsPerch(flockStep_.step, activity));
}

void Perching::setPhase(Perch& perch, Perch::Phase phase) const {
    perch.phase = phase;
    perch.phaseStart = flockStep_.step.interval.begin;
}

/// Does nothing until the agent is near its place and above it.
void Perching::beginFlare(const agents::AgentState& body, const ai::StateMachine::Action& land,
                          const glm::dvec3& facing, Perch& perch) {
    const glm::dvec3 offset =
        glm::dvec3(body.position) - (perch.centre.position - perch.centre.velocity * seconds());
    if (glm::length(offset) > flareDistanceOf(land, body.radius) ||
        (offset.y < 0 && !flockStep_.flock.walks()))
        return;
    setPhase(perch, Perch::Phase::TouchingDown);
    perch.flare = {offset, glm::dvec3(body.velocity) - perch.centre.velocity};

    // It takes twice as long as at a steady speed, which is an even deceleration.
    perch.flareSeconds = std::clamp(
        2 * glm::length(offset) / (glm::length(perch.flare.velocity) + 1e-9), 0.1, maxFlareSeconds);
    perch.facing = glm::conjugate(sites_.orientationOf(perch.object)) * levelFacingOf(facing);
}

void Perching::holdOnSurface(agents::AgentState& body, AgentRef agent) {
    Perch& perch = agent.activity->perch;
    const sim::Step& step = flockStep_.step;
    const double progress =
        perch.phase == Perch::Phase::Perched
            ? 1
            : std::min(toSeconds(step.until - perch.phaseStart) / perch.flareSeconds, 1.0);
    if (progress == 1 && perch.phase == Perch::Phase::TouchingDown)
        setPhase(perch, Perch::Phase::Perched);

    const auto offsetAt = [&](double fraction) {
        return curves::hermite(perch.flare.position, perch.flare.velocity, glm::dvec3(0),
                               glm::dvec3(0), perch.flareSeconds, std::min(fraction, 1.0));
    };
    constexpr double probe = 1e-4;
    body.position = perch.centre.position + offsetAt(progress);
    body.velocity = perch.centre.velocity + (offsetAt(progress + probe) - offsetAt(progress)) /
                                                (probe * perch.flareSeconds);
    perch.contactWeight = std::max(perch.contactWeight, glm::smoothstep(0.0, 1.0, progress));

    const glm::dquat orientation = sites_.orientationOf(perch.object);
    const ai::MoveTask* task = agent.activity->task();
    const std::optional<ai::Target> watched =
        task && task->action.type == PerchAction::Face
            ? ai::findActionTarget(task->action, agent.activity->machine, body.position,
                                   flockStep_.machine->context().targetLookup, step.document)
            : std::nullopt;
    if (watched)
        perch.facing = glm::conjugate(orientation) *
                       geometry::rotateTowards(orientation * perch.facing,
                                               levelFacingOf(watched->position - body.position),
                                               flockStep_.flock.turnRate * seconds());
    agent.animation.facing = geometry::normalizeOr(
        glm::mix(glm::dvec3(agent.animation.facing), levelFacingOf(orientation * perch.facing),
                 perch.contactWeight),
        {0, 0, -1});
    agent.animation.bank *= static_cast<float>(1 - perch.contactWeight);
}

void Perching::launch(const agents::AgentState& before, agents::AgentState& after,
                      AgentRef agent) const {
    AgentActivity& activity = *agent.activity;
    const bool wasAtRest = activity.perch.phase == Perch::Phase::Perched;
    setPhase(activity.perch, Perch::Phase::Airborne);
    if (!wasAtRest)
        return;
    const ai::MoveTask* task = activity.task();
    const glm::dvec3 direction =
        takeOffDirectionOf(activity, before.position, agent.animation.facing);
    const glm::dvec3 velocity =
        activity.perch.centre.velocity +
        direction *
            (launchSpeedFraction * (task ? task->action.moveSpeed : flockStep_.flock.maxSpeed));
    after.position = glm::dvec3(before.position) + velocity * seconds();
    after.velocity = velocity;
}

} // namespace ember::flocks
