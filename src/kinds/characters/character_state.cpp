#include "kinds/characters/character_state.h"

#include "core/parallel.h"
#include "kinds/characters/character_update.h"

#include <fmt/format.h>

#include <mutex>

namespace ember::characters {
namespace {

constexpr std::size_t actorChunkSize = 32;

/// Evaluates a single character's pose the first time that one of its joints is queried.
class LazyJointPoses {
public:
    LazyJointPoses(const model::Document& document, const model::Object& object, Ticks time,
                   model::DocumentPtr ikGoalDocument,
                   std::shared_ptr<const std::vector<Actor>> actors)
        : object_(document.objects()[document.indexOf(object.id)]), model_(document, object),
          time_(time), ikGoalDocument_(std::move(ikGoalDocument)), actors_(std::move(actors)) {}

    std::optional<rigs::JointPose> at(const std::string& name) {
        const std::optional<std::size_t> joint = model_.skeleton().find(name);
        if (!joint)
            return std::nullopt;
        std::call_once(once_, [this] {
            const auto character = object_->settingsAt<Character>(time_);
            const Actor actor = actors_->empty() ? actorBeforeStart(character) : actors_->front();
            matrices_ = model_.skeleton().modelMatrices(
                ikGoalDocument_
                    ? PoseEvaluator({*ikGoalDocument_, *object_, time_}, model_, character)
                          .evaluate(actor)
                          .pose
                    : PoseEvaluator::evaluateFk(model_, character, actor.animation));
        });
        const rigs::JointPose pose =
            rigs::JointPose::fromMatrix(model_.rigToObject * matrices_[*joint]);
        return rigs::JointPose{pose.translation, pose.rotation};
    }

private:
    /// Before time 0 the character holds its first pose, so that attached objects can prewarm.
    Actor actorBeforeStart(const Character& character) const {
        Actor actor;
        AnimationMixer(model_, character).advance(actor.animation, {0, 0}, 0);
        return actor;
    }

    model::ObjectPtr object_;
    CharacterModel model_;
    Ticks time_;
    model::DocumentPtr ikGoalDocument_;
    std::shared_ptr<const std::vector<Actor>> actors_;
    std::once_flag once_;
    std::vector<glm::dmat4> matrices_;
};

} // namespace

std::size_t CharacterState::bytes() const {
    constexpr std::size_t typicalLists = 1500;
    return sizeof *this + actors_->size() * (sizeof(Actor) + typicalLists);
}

void CharacterState::advance(const sim::Step& step) {
    if (step.interval.end < 0 && !step.document.loop())
        return;
    const CharacterUpdate update(step, actors_->empty());
    std::vector<Actor> actors = *actors_;
    for (std::int64_t i = std::ssize(actors); i < update.stepContext().character.count; ++i)
        actors.push_back(update.spawnActor(i));

    std::vector<std::vector<sim::Event>> raised(actors.size());
    forEachChunk(actors.size(), actorChunkSize, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            update.advance(actors[i], raised[i]);
    });

    std::vector<agents::AgentState> bodies;
    for (std::size_t i = 0; i < actors.size(); ++i) {
        step.raisedEvents.insert(step.raisedEvents.end(), raised[i].begin(), raised[i].end());
        if (!actors[i].stateMachine.isFinished &&
            std::isfinite(glm::length(actors[i].body.position)))
            bodies.push_back(actors[i].body);
    }
    crowd_ = std::make_shared<const std::vector<agents::AgentState>>(std::move(bodies));
    actors_ = std::make_shared<const std::vector<Actor>>(std::move(actors));
}

sim::PoseOverride CharacterState::poseOverride(const model::Document& document,
                                               const model::Object& object, Ticks time,
                                               const model::DocumentPtr& ikGoalDocument) const {
    sim::PoseOverride result{.firstEventTimes = actors_->empty()
                                                    ? sim::FirstEventTimes()
                                                    : actors_->front().firstEventTimes};
    if (characterSettingsOf(object).isCrowd())
        return result;
    const auto joints =
        std::make_shared<LazyJointPoses>(document, object, time, ikGoalDocument, actors_);
    result.delta = actors_->empty() ? sim::PoseDelta() : actors_->front().poseDelta();
    result.findJoint = [joints](const std::string& name) { return joints->at(name); };
    return result;
}

void CharacterState::addStimuli(std::vector<sim::Stimulus>& stimuli) const {
    for (const Actor& actor : *actors_)
        stimuli.insert(stimuli.end(), actor.stimuli.begin(), actor.stimuli.end());
}

std::vector<sim::StateHistory> CharacterState::stateHistories() const {
    std::vector<sim::StateHistory> result;
    for (const Actor& actor : *actors_) {
        if (actor.stateMachine.history)
            result.push_back(actor.stateMachine.history);
    }
    return result;
}

std::optional<sim::ScriptFailure> CharacterState::scriptFailure() const {
    for (const Actor& actor : *actors_) {
        if (actor.stateMachine.scriptFailure)
            return actor.stateMachine.scriptFailure;
    }
    return std::nullopt;
}

void CharacterState::addOverlay(const sim::Step& step, std::optional<std::uint64_t> instanceId,
                                sim::DebugOverlay& overlay) const {
    if (actors_->size() > 1 && !instanceId)
        overlay.notes.emplace_back("Click a member of the crowd to see its state.");
    if (instanceId.value_or(0) >= actors_->size() || (actors_->size() > 1 && !instanceId))
        return;

    const Actor& actor = (*actors_)[instanceId.value_or(0)];
    const CharacterUpdate update(step, false);
    const StepContext& stepContext = update.stepContext();
    if (const sim::StateHistory& history = actor.stateMachine.history) {
        overlay.notes.push_back(fmt::format("State: {}", fmt::join(history->states, " ▸ ")));
        update.addVariableNotes(actor, overlay);
        stepContext.perception.addOverlay(stepContext.eyeOf(actor), actor.body.id, actor.attention,
                                          overlay);
    }
    if (const ai::MoveTask* task = actor.activeMoveTask())
        task->navigation.addOverlay(stepContext.poseOf(actor).position(),
                                    stepContext.targetOf(task->action, actor), overlay);
}

} // namespace ember::characters
