#include "kinds/characters/troupe.h"

namespace ember {
namespace {

/// The height of the eyes above the body's centre, as a fraction of the character's height.
constexpr double eyeLevel = 0.42;

Subjects sightedAmong(const Mentions& mentions, const Document& document) {
    Subjects all;
    for (const auto& [id, tag] : mentions.sighted) {
        const Subjects meant = objectsMeant(document, id, tag);
        all.insert(all.end(), meant.begin(), meant.end());
    }
    return all;
}

} // namespace

Mentions mentionsOf(const Document& document, const Character& character) {
    Mentions mentions;
    if (const Object* machine = document.follow(character.machine))
        mentions.add(machine->stored<Machine>());
    for (const Character::Direction& direction : character.directions)
        mentions.targets.emplace(direction.target, "");
    return mentions;
}

Troupe::Troupe(const Step& over)
    : step(over), character(step.object.settingsAt<Character>(step.until)),
      physique(step.document, step.object), mixer(physique, character),
      puppeteer({step.document, step.object, step.until}, physique, character),
      anchor(anchorPose(step.document, step.object, step.until)),
      height(physique.height * glm::length(anchor.matrix[1])),
      whims(step.document.settings().seed, step.object.id, character.seed),
      mentions(mentionsOf(step.document, character)), lookout(step, mentions),
      perception(step, character.senses, sightedAmong(mentions, step.document)) {}

glm::dvec3 Troupe::headingOf(const Actor& actor) const {
    const glm::dvec3 ahead = actor.shift().turn * anchor.orientation * glm::dvec3(0, 0, -1);
    return directionOf(levelled(ahead), {0, 0, -1});
}

Eye Troupe::eyeOf(const Actor& actor) const {
    return actor.attention.eyeAt(
        glm::dvec3(actor.body.position) + glm::dvec3(0, eyeLevel * height, 0), headingOf(actor));
}

double Troupe::gapBetween(const Actor& actor, const glm::dvec3& point) const {
    glm::dvec3 gap = glm::abs(point - glm::dvec3(actor.body.position));
    gap.y = std::max(0.0, gap.y - height / 2);
    return glm::length(gap);
}

std::optional<Target> Troupe::aimOf(const Machine::Action& action, const Actor& actor) const {
    if (!action.target.empty() || !action.tag.empty())
        return lookout.nearest(action.target, action.tag, actor.body.position);
    const std::optional<Notice>& noticed = actor.thoughts.noticed;
    const Object* owner = noticed ? step.document.follow(noticed->owner) : nullptr;
    return noticed && owner ? std::optional(Target{{0, noticed->position}, owner}) : std::nullopt;
}

void Troupe::announce(const ClipEvent& event, Actor& actor, std::vector<Event>& raised) const {
    actor.cues.emplace(event.name, step.until);
    for (const Character::Reaction& reaction : character.reactions) {
        if (reaction.event == event.name)
            fire(reaction, event.joint, actor, raised);
    }
}

void Troupe::fire(const Character::Reaction& reaction, const std::string& joint, const Actor& actor,
                  std::vector<Event>& raised) const {
    const Object* emitter = step.document.follow(reaction.emitter);
    if (!emitter)
        return;
    const std::optional<std::size_t> index = physique.skeleton().find(joint);
    const glm::dvec3 place = index ? glm::dvec3(puppeteer.puppetOf(actor).matrices()[*index][3])
                                   : poseOf(actor).position();
    Event event{emitter,
                step.until,
                combine(whims.bits(actor.body.id, step.index), raised.size()),
                reaction.count,
                {place, actor.body.velocity}};
    event.source = whims.bits(actor.body.id, Whim::Place);
    raised.push_back(event);
}

} // namespace ember
