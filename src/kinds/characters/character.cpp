#include "kinds/characters/characters.h"

#include "kinds/characters/character_state.h"
#include "kinds/characters/troupe.h"

#include <fmt/format.h>

namespace ember {
namespace {

class CharacterBehaviour : public Behaviour, public PoseSimulator {
public:
    bool feels(const Object& object, Influence influence) const override {
        const Character& character = characterIn(object);
        const auto travels = [](const Play& play) { return play.root == Play::Root::Travels; };
        if (influence == Influence::Collider)
            return character.isDirected() || character.isCrowd() || character.plantsFeet ||
                   std::any_of(character.clips.begin(), character.clips.end(), travels);
        return character.isDirected() && influence >= Influence::Zone &&
               influence <= Influence::Noise;
    }

    std::unique_ptr<State> start() const override { return std::make_unique<CharacterState>(); }

    std::vector<std::string> sentEvents(const Document& document,
                                        const Object& object) const override {
        const Character& character = characterIn(object);
        std::set<std::string> events = mentionsOf(document, character).sentEvents;
        for (const Character::Beat& beat : character.clipEvents)
            events.insert(beat.event);
        const Physique physique(document, object);
        for (const auto& [name, entry] : physique.repertoire->clips) {
            for (const ClipEvent& event : entry.clip->events)
                events.insert(event.name);
        }
        return {events.begin(), events.end()};
    }

    std::vector<ObjectId> watches(const Document& document, const Object& object) const override {
        std::vector<ObjectId> ids = mentionsOf(document, characterIn(object)).objectsIn(document);
        for (const Object* interest : interestsOf(document, characterIn(object).senses))
            ids.push_back(interest->id);
        return ids;
    }
};

Character startingFigure() {
    Character figure;
    figure.color = {0.86, 0.8, 0.7, 1};
    figure.gaits = {"idle", "walk", "run"};
    figure.gaze.joint = "head";
    figure.plantsFeet = true;
    figure.senses.mode = Senses::Mode::LineOfSight;
    figure.senses.angle = 140;
    return figure;
}

Character startingCrowd() {
    Character crowd = startingFigure();
    crowd.rig = "extra";
    crowd.count = 30;
    crowd.plantsFeet = false;
    return crowd;
}

} // namespace

const Kind& characterKind() {
    static const Kind kind =
        makeKind<Character>(
            "character",
            "A skinned character or crowd, animated by clips, keys, IK and a state machine.",
            characterProperties())
            .doing<CharacterBehaviour>()
            .withRoles({ObjectRole::Crowd, ObjectRole::EventSender})
            .offering({{"Character", "character", startingFigure(), {}, {0, 180, 0}},
                       {"Crowd", "crowd", startingCrowd(), {}, {0, 180, 0}}},
                      "Characters");
    return kind;
}

} // namespace ember
