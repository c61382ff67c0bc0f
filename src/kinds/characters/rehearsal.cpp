#include "kinds/characters/rehearsal.h"

#include "kinds/characters/brain.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr double longestLag = 4;

/// Zero if the anchor teleports during the step, as it does on a step key.
glm::dvec3 velocityOfAnchor(const Step& step) {
    const auto at = [&](Ticks time) {
        return anchorPose(step.document, step.object, time).position();
    };
    const glm::dvec3 first = at(step.whole.middle()) - at(step.whole.begin);
    const glm::dvec3 second = at(step.whole.end) - at(step.whole.middle());
    const bool jumps =
        std::min(glm::length(first), glm::length(second)) < glm::length(first + second) / 20;
    return jumps ? glm::dvec3(0) : (first + second) / toSeconds(step.whole.length());
}

} // namespace

Rehearsal::Rehearsal(const Step& step, bool isFirst)
    : troupe_(step), walker_(troupe_),
      ground_(sceneryOf(troupe_.character.plantsFeet ? step.surroundings.colliders
                                                     : std::vector<Collider>())),
      over_{isFirst ? step.until : step.whole.begin, step.until}, carried_(velocityOfAnchor(step)) {
    if (const Object* object = step.document.follow(troupe_.character.machine)) {
        machine_ = object->settingsAt<Machine>(step.until);
        wiring_.emplace(machine_);
    }
}

Actor Rehearsal::startingActor(std::int64_t index) const {
    const Character& character = troupe_.character;
    Actor actor;
    actor.body.id = index;
    actor.body.radius = static_cast<float>(character.radius);
    if (character.isCrowd()) {
        const auto count = static_cast<double>(character.count);
        const double files = std::clamp(
            std::round(std::sqrt(count * character.extent.x / (character.extent.z + 1e-9))), 1.0,
            count);
        const auto jitter = [&](int axis) {
            return 0.35 + 0.3 * troupe_.whims.uniform(combine(index, axis), Whim::Place);
        };
        const double rank = std::floor(static_cast<double>(index) / files);
        const glm::dvec3 share((static_cast<double>(index) - rank * files + jitter(0)) / files -
                                   0.5,
                               0, (rank + jitter(1)) / std::ceil(count / files) - 0.5);
        actor.offset = glm::dmat3(troupe_.anchor.matrix) * (share * character.extent);
        actor.playhead.lag = longestLag * troupe_.whims.uniform(index, Whim::Lag);
        actor.playhead.stride = glm::fract(actor.playhead.lag);
        walker_.land(actor);
    }
    actor.body.position = middleOf(actor);
    return actor;
}

void Rehearsal::advance(Actor& actor, std::vector<Event>& raised) const {
    actor.calls.clear();
    const std::vector<ClipEvent> events = move(actor);
    if (troupe_.step.until == troupe_.step.whole.end)
        decide(actor, events, raised);

    // The position is updated last, because target queries recognise the actor by the position
    // that it had at the start of the step.
    actor.body.position = middleOf(actor);
}

void Rehearsal::addVariables(Actor actor, Insight& insight) const {
    std::vector<Event> unheard;
    const std::vector<double> values =
        wiring_ ? Brain(troupe_, machine_, *wiring_, actor, {}, unheard).variables()
                : std::vector<double>();
    for (std::size_t i = 0; i < values.size(); ++i)
        insight.notes.push_back(fmt::format("{}: {:.2f}", machine_.variables[i].name, values[i]));
}

std::vector<ClipEvent> Rehearsal::move(Actor& actor) const {
    const Character& character = troupe_.character;
    const double seconds = toSeconds(over_.length());
    const glm::dvec3 going = actor.velocity + carried_;
    const double speed =
        glm::length(glm::dvec2(going.x, going.z)) / (glm::length(troupe_.anchor.matrix[2]) + 1e-12);
    if (seconds == 0)
        actor.playhead.speed = speed;
    Mixer::Progress progress = troupe_.mixer.advance(actor.playhead, over_, speed);
    if (seconds == 0 && character.plantsFeet)
        actor.footing.land(troupe_.physique,
                           Puppeteer::forwards(troupe_.physique, character, actor.playhead),
                           troupe_.poseOf(actor).matrix, ground_);
    if (seconds == 0)
        return std::move(progress.events);

    const glm::dvec3 before = actor.offset;
    walker_.advance(actor, glm::dmat3(troupe_.poseOf(actor).matrix) * progress.travel);
    if (!(glm::length(actor.offset) + glm::length(actor.velocity) + std::abs(actor.yaw) < 1e9))
        std::tie(actor.offset, actor.velocity, actor.yaw) = std::tuple(before, glm::dvec3(0), 0.0);
    actor.body.velocity = (actor.offset - before) / seconds + carried_;

    if (character.plantsFeet)
        actor.footing.advance(troupe_.physique,
                              Puppeteer::forwards(troupe_.physique, character, actor.playhead),
                              troupe_.poseOf(actor).matrix, actor.body.velocity, ground_, seconds);
    if (character.senses.isLimited() && !character.senses.interests.empty()) {
        const Eye eye = troupe_.eyeOf(actor);
        const Percepts seen = actor.thoughts.isFinished
                                  ? Percepts()
                                  : troupe_.perception.perceive(eye, actor.body.id);
        troupe_.perception.attend(actor.attention, eye, troupe_.headingOf(actor), seen, seconds);
    }
    return std::move(progress.events);
}

void Rehearsal::decide(Actor& actor, const std::vector<ClipEvent>& events,
                       std::vector<Event>& raised) const {
    std::vector<std::string> names;
    for (const ClipEvent& event : events) {
        troupe_.announce(event, actor, raised);
        names.push_back(event.name);
    }
    if (const double loudness = troupe_.character.loudness; !events.empty() && loudness > 0)
        actor.calls.push_back(
            {troupe_.step.object.id, actor.body.id, troupe_.poseOf(actor).position(), loudness});
    if (wiring_)
        Brain(troupe_, machine_, *wiring_, actor, std::move(names), raised).think();
}

glm::dvec3 Rehearsal::middleOf(const Actor& actor) const {
    return troupe_.poseOf(actor).position() + glm::dvec3(0, troupe_.height / 2, 0);
}

} // namespace ember
