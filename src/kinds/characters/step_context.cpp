#include "kinds/characters/step_context.h"

namespace ember::characters {
namespace {

/// The height of the eyes above the body's centre, as a fraction of the character's height.
constexpr double actorEyeLevel = 0.42;

} // namespace

ai::SceneReferences sceneReferencesOf(const model::Document& document, const Character& character) {
    ai::SceneReferences references;
    if (const model::Object* machine = document.findReferenced(character.machine))
        references.add(machine->stored<ai::StateMachine>());
    for (const Character::BehaviourOverride& entry : character.overrides)
        references.targets.emplace(entry.target, "");
    return references;
}

StepContext::StepContext(const sim::Step& currentStep)
    : step(currentStep), character(step.object.settingsAt<Character>(step.until)),
      model(step.document, step.object), mixer(model, character),
      poseEvaluator({step.document, step.object, step.until}, model, character),
      anchor(sim::basePose(step.document, step.object, step.until)),
      height(model.height * glm::length(anchor.matrix[1])),
      random(step.document.seed(), step.object.id, character.seed),
      references(sceneReferencesOf(step.document, character)), targetLookup(step, references),
      perception(step, character.senses, references.sightTargetObjects(step.document)) {}

glm::dvec3 StepContext::headingOf(const Actor& actor) const {
    const glm::dvec3 ahead = actor.poseDelta().rotation * anchor.orientation * mixer.forward();
    return geometry::normalizeOr(geometry::horizontalPart(ahead), {0, 0, -1});
}

agents::Viewpoint StepContext::eyeOf(const Actor& actor) const {
    return actor.attention.viewpointAt(glm::dvec3(actor.body.position) +
                                           glm::dvec3(0, actorEyeLevel * height, 0),
                                       headingOf(actor));
}

double StepContext::distanceTo(const Actor& actor, const glm::dvec3& point) const {
    glm::dvec3 gap = glm::abs(point - glm::dvec3(actor.body.position));
    gap.y = std::max(0.0, gap.y - height / 2);
    return glm::length(gap);
}

std::optional<ai::Target> StepContext::targetOf(const ai::StateMachine::Action& action,
                                                const Actor& actor) const {
    return ai::findActionTarget(action, actor.stateMachine, actor.body.position, targetLookup,
                                step.document);
}

void StepContext::dispatchLocalEvent(const rigs::ClipEvent& event, Actor& actor,
                                     std::vector<sim::Event>& raised) const {
    actor.firstEventTimes.emplace(event.name, step.until);
    for (const Character::EmitterTrigger& trigger : character.emitterTriggers) {
        if (trigger.event == event.name)
            fireEmitter(trigger, event.joint, actor, raised);
    }
}

void StepContext::fireEmitter(const Character::EmitterTrigger& trigger, const std::string& joint,
                              const Actor& actor, std::vector<sim::Event>& raised) const {
    const model::Object* emitter = step.document.findReferenced(trigger.emitter);
    if (!emitter)
        return;
    const std::optional<std::size_t> index = model.skeleton().find(joint);
    const glm::dvec3 position =
        index ? glm::dvec3(poseEvaluator.evaluate(actor).jointMatrices()[*index][3])
              : poseOf(actor).position();
    sim::Event event{emitter,
                     step.until,
                     hashCombine(random.bits(actor.body.id, step.index), raised.size()),
                     trigger.count,
                     {position, actor.body.velocity}};
    event.sourceHash = random.bits(actor.body.id, RandomChannel::Placement);
    raised.push_back(event);
}

} // namespace ember::characters
