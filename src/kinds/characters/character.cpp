#include "kinds/characters/characters.h"

#include "kinds/characters/character_state.h"
#include "kinds/characters/step_context.h"

#include <fmt/format.h>

namespace ember::characters {
namespace {

class CharacterBehaviour : public sim::PoseSimulator {
public:
    bool receives(const model::Object& object, sim::InfluenceType influence) const override {
        const Character& character = characterSettingsOf(object);
        const auto movesObject = [](const ClipPlayback& playback) {
            return playback.rootMotion == ClipPlayback::RootMotion::MovesObject;
        };
        if (influence == sim::InfluenceType::Collider)
            return character.isAutonomous() || character.isCrowd() || character.usesFootIk ||
                   std::any_of(character.clips.begin(), character.clips.end(), movesObject);
        return character.isAutonomous() && influence >= sim::InfluenceType::Zone &&
               influence <= sim::InfluenceType::Sound;
    }

    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<CharacterState>();
    }

    std::vector<std::string> sendableEventNames(const model::Document& document,
                                                const model::Object& object) const override {
        const Character& character = characterSettingsOf(object);
        std::set<std::string> events = sceneReferencesOf(document, character).sentEvents;
        for (const Character::ClipEventMarker& marker : character.clipEvents)
            events.insert(marker.event);
        const CharacterModel model(document, object);
        for (const auto& [name, entry] : model.animations->clips) {
            for (const rigs::ClipEvent& event : entry.clip->events)
                events.insert(event.name);
        }
        return {events.begin(), events.end()};
    }

    std::vector<model::ObjectId> watchedObjects(const model::Document& document,
                                                const model::Object& object) const override {
        std::vector<model::ObjectId> ids =
            sceneReferencesOf(document, characterSettingsOf(object)).referencedObjects(document);
        for (const model::Object* interest :
             ai::interestsOf(document, characterSettingsOf(object).senses))
            ids.push_back(interest->id);
        return ids;
    }
};

Character defaultCharacter() {
    Character figure;
    figure.color = {0.86, 0.8, 0.7, 1};
    figure.locomotion = {"idle", "walk", "run"};
    figure.lookAt.joint = "head";
    figure.usesFootIk = true;
    figure.senses.mode = ai::Senses::Mode::LineOfSight;
    figure.senses.angle = 140;
    return figure;
}

Character defaultCrowd() {
    Character crowd = defaultCharacter();
    crowd.rig = "extra";
    crowd.count = 30;
    crowd.usesFootIk = false;
    return crowd;
}

} // namespace

const model::Kind& characterKind() {
    static const model::Kind kind =
        model::makeKind<Character>(
            "character",
            "A skinned character or crowd, animated by clips, keys, IK and a state machine.",
            characterProperties())
            .withBehaviour<CharacterBehaviour>()
            .withRoles({model::ObjectRole::Crowd, model::ObjectRole::EventSender,
                        model::ObjectRole::Surface})
            .withTemplates({{"Character", "character", defaultCharacter(), {}, {0, 180, 0}},
                            {"Crowd", "crowd", defaultCrowd(), {}, {0, 180, 0}}},
                           "Characters");
    return kind;
}

} // namespace ember::characters
