#include "kinds/characters/character_update.h"

#include "ai/state_machine_runner.h"
#include "kinds/characters/actor_agent.h"

#include <fmt/format.h>

namespace ember::characters {
namespace {

constexpr double maxCrowdTimeOffset = 4;

/// Zero if the anchor teleports during the step, as it does on a step key.
glm::dvec3 velocityOfAnchor(const sim::Step& step) {
    const auto at = [&](Ticks time) {
        return sim::basePose(step.document, step.object, time).position();
    };
    const glm::dvec3 first = at(step.interval.middle()) - at(step.interval.begin);
    const glm::dvec3 second = at(step.interval.end) - at(step.interval.middle());
    const bool teleports =
        std::min(glm::length(first), glm::length(second)) < glm::length(first + second) / 20;
    return teleports ? glm::dvec3(0) : (first + second) / toSeconds(step.interval.length());
}

} // namespace

CharacterUpdate::CharacterUpdate(const sim::Step& step, bool isFirst)
    : context_(step), locomotion_(context_),
      ground_(ai::buildOccluders(context_.character.usesFootIk ? step.influences.colliders
                                                               : std::vector<sim::Collider>())),
      interval_{isFirst ? step.until : step.interval.begin, step.until},
      anchorVelocity_(velocityOfAnchor(step)) {
    if (const model::Object* object = step.document.findReferenced(context_.character.machine)) {
        machine_ = object->settingsAt<ai::StateMachine>(step.until);
        compiled_.emplace(machine_);
        ai::MachineContext& machine = machineContext_.emplace(
            ai::MachineContext{step, machine_, *compiled_, context_.references,
                               context_.targetLookup, context_.random, context_.character.count});
        for (const Character::BehaviourOverride& entry : context_.character.overrides) {
            if (entry.type == Character::BehaviourOverride::Type::ForceState && entry.enabled)
                machine.forcedStates.push_back(entry.state);
            else if (entry.type == Character::BehaviourOverride::Type::BiasVariable)
                machine.biases.emplace_back(entry.variable, entry.amount);
        }
    }
}

Actor CharacterUpdate::spawnActor(std::int64_t index) const {
    const Character& character = context_.character;
    Actor actor;
    actor.body.id = index;
    actor.body.radius = static_cast<float>(character.radius);
    if (character.isCrowd()) {
        const auto count = static_cast<double>(character.count);
        const double columns = std::clamp(std::round(std::sqrt(count * character.spawnExtent.x /
                                                               (character.spawnExtent.z + 1e-9))),
                                          1.0, count);
        const auto jitter = [&](int axis) {
            return 0.35 + 0.3 * context_.random.uniform(hashCombine(index, axis),
                                                        RandomChannel::Placement);
        };
        const double row = std::floor(static_cast<double>(index) / columns);
        const glm::dvec3 fraction(
            (static_cast<double>(index) - row * columns + jitter(0)) / columns - 0.5, 0,
            (row + jitter(1)) / std::ceil(count / columns) - 0.5);
        actor.offset = glm::dmat3(context_.anchor.matrix) * (fraction * character.spawnExtent);
        actor.animation.timeOffset =
            maxCrowdTimeOffset * context_.random.uniform(index, RandomChannel::TimeOffset);
        actor.animation.stridePhase = glm::fract(actor.animation.timeOffset);
        locomotion_.snapToGround(actor);
    }
    actor.body.position = centreOf(actor);
    return actor;
}

void CharacterUpdate::advance(Actor& actor, std::vector<sim::Event>& raised) const {
    actor.stimuli.clear();
    const std::vector<rigs::ClipEvent> events = moveAndAnimate(actor);
    if (context_.step.until == context_.step.interval.end)
        updateBehaviour(actor, events, raised);

    // The position is updated last, because target queries recognise the actor by the position
    // that it had at the start of the step.
    actor.body.position = centreOf(actor);
}

void CharacterUpdate::addVariableNotes(Actor actor, sim::DebugOverlay& overlay) const {
    std::vector<sim::Event> discarded;
    ActorAgent agent(context_, actor);
    const std::vector<double> values =
        machineContext_
            ? ai::StateMachineRunner(*machineContext_, agent, actor.stateMachine, {}, discarded)
                  .variables()
            : std::vector<double>();
    for (std::size_t i = 0; i < values.size(); ++i)
        overlay.notes.push_back(fmt::format("{}: {:.2f}", machine_.variables[i].name, values[i]));
}

std::vector<rigs::ClipEvent> CharacterUpdate::moveAndAnimate(Actor& actor) const {
    const Character& character = context_.character;
    const double seconds = toSeconds(interval_.length());
    const glm::dvec3 totalVelocity = actor.velocity + anchorVelocity_;
    const double speed = glm::length(glm::dvec2(totalVelocity.x, totalVelocity.z)) /
                         (glm::length(context_.anchor.matrix[2]) + 1e-12);
    if (seconds == 0)
        actor.animation.speed = speed;
    AnimationMixer::StepResult animationResult =
        context_.mixer.advance(actor.animation, interval_, speed);
    if (seconds == 0 && character.usesFootIk)
        actor.footIk.snapToGround(
            context_.model, PoseEvaluator::evaluateFk(context_.model, character, actor.animation),
            context_.poseOf(actor).matrix, ground_);
    if (seconds == 0)
        return std::move(animationResult.events);

    const glm::dvec3 before = actor.offset;
    locomotion_.advance(actor,
                        glm::dmat3(context_.poseOf(actor).matrix) * animationResult.rootMotion);
    if (!(glm::length(actor.offset) + glm::length(actor.velocity) + std::abs(actor.yaw) < 1e9))
        std::tie(actor.offset, actor.velocity, actor.yaw) = std::tuple(before, glm::dvec3(0), 0.0);
    actor.body.velocity = (actor.offset - before) / seconds + anchorVelocity_;

    if (character.usesFootIk)
        actor.footIk.advance(context_.model,
                             PoseEvaluator::evaluateFk(context_.model, character, actor.animation),
                             context_.poseOf(actor).matrix, actor.body.velocity, ground_, seconds);
    if (character.senses.isLimited() && !character.senses.interests.empty()) {
        const agents::Viewpoint eye = context_.eyeOf(actor);
        const ai::Percepts seen = actor.stateMachine.isFinished
                                      ? ai::Percepts()
                                      : context_.perception.perceive(eye, actor.body.id);
        context_.perception.updateAttention(actor.attention, eye, context_.headingOf(actor), seen,
                                            seconds);
    }
    return std::move(animationResult.events);
}

void CharacterUpdate::updateBehaviour(Actor& actor, const std::vector<rigs::ClipEvent>& events,
                                      std::vector<sim::Event>& raised) const {
    std::vector<std::string> names;
    for (const rigs::ClipEvent& event : events) {
        context_.dispatchLocalEvent(event, actor, raised);
        names.push_back(event.name);
    }
    if (const double soundRadius = context_.character.soundRadius;
        !events.empty() && soundRadius > 0)
        actor.stimuli.push_back({context_.step.object.id, actor.body.id,
                                 context_.poseOf(actor).position(), soundRadius});
    if (ActorAgent agent(context_, actor); machineContext_)
        ai::StateMachineRunner(*machineContext_, agent, actor.stateMachine, std::move(names),
                               raised)
            .update();
}

glm::dvec3 CharacterUpdate::centreOf(const Actor& actor) const {
    return context_.poseOf(actor).position() + glm::dvec3(0, context_.height / 2, 0);
}

} // namespace ember::characters
