#include "kinds/characters/character_state.h"

#include "core/parallel.h"
#include "kinds/characters/rehearsal.h"

#include <fmt/format.h>

#include <mutex>

namespace ember {
namespace {

constexpr std::size_t actorGrain = 32;

/// Evaluates a single character's pose the first time that one of its joints is queried.
class LazyJoints {
public:
    LazyJoints(const Document& document, const Object& object, Ticks time, DocumentPtr reached,
               std::shared_ptr<const std::vector<Actor>> actors)
        : object_(document.objects()[document.indexOf(object.id)]), physique_(document, object),
          time_(time), reached_(std::move(reached)), actors_(std::move(actors)) {}

    std::optional<JointPose> at(const std::string& name) {
        const std::optional<std::size_t> joint = physique_.skeleton().find(name);
        if (!joint)
            return std::nullopt;
        std::call_once(once_, [this] {
            const auto character = object_->settingsAt<Character>(time_);
            const Actor actor = actors_->empty() ? waitingActor(character) : actors_->front();
            matrices_ = physique_.skeleton().matricesOf(
                reached_ ? Puppeteer({*reached_, *object_, time_}, physique_, character)
                               .puppetOf(actor)
                               .posture
                         : Puppeteer::forwards(physique_, character, actor.playhead));
        });
        const JointPose pose = JointPose::nearest(physique_.model * matrices_[*joint]);
        return JointPose{pose.translation, pose.rotation};
    }

private:
    /// Before time 0 the character holds its first pose, so that attached objects can prewarm.
    Actor waitingActor(const Character& character) const {
        Actor actor;
        Mixer(physique_, character).advance(actor.playhead, {0, 0}, 0);
        return actor;
    }

    ObjectPtr object_;
    Physique physique_;
    Ticks time_;
    DocumentPtr reached_;
    std::shared_ptr<const std::vector<Actor>> actors_;
    std::once_flag once_;
    std::vector<glm::dmat4> matrices_;
};

} // namespace

std::size_t CharacterState::bytes() const {
    constexpr std::size_t typicalLists = 1500;
    return sizeof *this + actors_->size() * (sizeof(Actor) + typicalLists);
}

void CharacterState::advance(const Step& step) {
    if (step.whole.end < 0 && !step.document.loop())
        return;
    const Rehearsal rehearsal(step, actors_->empty());
    std::vector<Actor> actors = *actors_;
    for (std::int64_t i = std::ssize(actors); i < rehearsal.troupe().character.count; ++i)
        actors.push_back(rehearsal.startingActor(i));

    std::vector<std::vector<Event>> raised(actors.size());
    forEachChunk(actors.size(), actorGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            rehearsal.advance(actors[i], raised[i]);
    });

    std::vector<Body> bodies;
    for (std::size_t i = 0; i < actors.size(); ++i) {
        step.raised.insert(step.raised.end(), raised[i].begin(), raised[i].end());
        if (!actors[i].thoughts.isFinished && std::isfinite(glm::length(actors[i].body.position)))
            bodies.push_back(actors[i].body);
    }
    crowd_ = std::make_shared<const std::vector<Body>>(std::move(bodies));
    actors_ = std::make_shared<const std::vector<Actor>>(std::move(actors));
}

Stance CharacterState::stance(const Document& document, const Object& object, Ticks time,
                              const DocumentPtr& reached) const {
    Stance stance{.cues = actors_->empty() ? Cues() : actors_->front().cues};
    if (characterIn(object).isCrowd())
        return stance;
    const auto joints = std::make_shared<LazyJoints>(document, object, time, reached, actors_);
    stance.shift = actors_->empty() ? Shift() : actors_->front().shift();
    stance.joint = [joints](const std::string& name) { return joints->at(name); };
    return stance;
}

void CharacterState::addCalls(std::vector<Call>& calls) const {
    for (const Actor& actor : *actors_)
        calls.insert(calls.end(), actor.calls.begin(), actor.calls.end());
}

std::vector<Journal> CharacterState::journals() const {
    std::vector<Journal> all;
    for (const Actor& actor : *actors_) {
        if (actor.thoughts.journal)
            all.push_back(actor.thoughts.journal);
    }
    return all;
}

std::optional<ScriptFault> CharacterState::scriptFault() const {
    for (const Actor& actor : *actors_) {
        if (actor.thoughts.fault)
            return actor.thoughts.fault;
    }
    return std::nullopt;
}

void CharacterState::explain(const Step& step, std::optional<std::uint64_t> member,
                             Insight& insight) const {
    if (actors_->size() > 1 && !member)
        insight.notes.emplace_back("Click a member of the crowd to see its state.");
    if (member.value_or(0) >= actors_->size() || (actors_->size() > 1 && !member))
        return;

    const Actor& actor = (*actors_)[member.value_or(0)];
    const Rehearsal rehearsal(step, false);
    const Troupe& troupe = rehearsal.troupe();
    if (const Journal& journal = actor.thoughts.journal) {
        insight.notes.push_back(fmt::format("State: {}", fmt::join(journal->states, " ▸ ")));
        rehearsal.addVariables(actor, insight);
        troupe.perception.explain(troupe.eyeOf(actor), actor.body.id, actor.attention, insight);
    }
    if (const Errand* errand = actor.errand())
        errand->journey.explain(troupe.poseOf(actor).position(),
                                troupe.aimOf(errand->action, actor), insight);
}

} // namespace ember
