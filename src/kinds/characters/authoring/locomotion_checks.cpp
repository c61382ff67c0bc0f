#include "kinds/characters/authoring/locomotion_checks.h"

#include "ai/state_machine.h"
#include "algo/rigs/figure.h"
#include "authoring/quick_fixes.h"
#include "core/text.h"
#include "kinds/characters/animation_mixer.h"
#include "kinds/characters/authoring/character_edits.h"

#include <fmt/format.h>

namespace ember::characters {
namespace {

/// Below this fraction of the walk clip's speed, the strides are too short to see.
constexpr double minWalkFraction = 0.08;

/// 0 if nothing tells the character to move.
double fastestOrderedSpeed(const Character& character,
                           const std::vector<const ai::StateMachine::Action*>& actions) {
    double speed = 0;
    for (const ai::StateMachine::Action* action : actions) {
        if (action->isMovement() && action->type <= ai::StateMachine::Action::Type::Steer)
            speed = std::max(speed, action->moveSpeed);
    }
    for (const Character::BehaviourOverride& entry : character.overrides) {
        if (entry.type == Character::BehaviourOverride::Type::WalkTo)
            speed = std::max(speed, entry.speed);
    }
    return speed;
}

bool holdsWholeBodyForEver(const ClipPlayback& clip) {
    return !clip.isDefault && !clip.loop && clip.start <= 0 && clip.length == 0 &&
           clip.weight == 1 && clip.mask.empty();
}

} // namespace

std::vector<LocomotionProblem> findLocomotionProblems(const model::Document& document,
                                                      const model::Object& object) {
    const Character& character = characterSettingsOf(object);
    const model::Object* machine = document.findReferenced(character.machine);
    const std::vector<const ai::StateMachine::Action*> actions =
        machine ? machine->stored<ai::StateMachine>().allActions()
                : std::vector<const ai::StateMachine::Action*>();
    std::vector<LocomotionProblem> problems;
    using enum ai::StateMachine::Action::Type;
    if (std::ranges::any_of(actions, [](const ai::StateMachine::Action* action) {
            return action->type >= Flock && action->type <= TakeOff;
        }))
        problems.push_back({{"machine", "only a flock can flock, land or take off, so the "
                                        "character stands still in those states"},
                            {}});

    const double speed = fastestOrderedSpeed(character, actions);
    if (speed == 0 || rigs::builtInRig(character.rig))
        return problems;
    const CharacterModel model(document, object);
    const AnimationMixer mixer(model, character);
    if (!mixer.hasWalkClip() && !model.animations->clips.empty() &&
        std::ranges::count(actions, PlayClip, &ai::StateMachine::Action::type) == 0 &&
        std::ranges::all_of(character.clips, &ClipPlayback::isDefault))
        problems.push_back({{"gaits.walk", "it is told to move but has no walk clip, so it slides; "
                                           "choose one under Locomotion clips"},
                            {}});

    const double clipSpeed =
        mixer.walkSpeed() * glm::length(object.transform.scale) / std::sqrt(3.0);
    if (mixer.hasWalkClip() && speed < minWalkFraction * clipSpeed)
        problems.push_back(
            {{"model_scale",
              fmt::format("it is {:.3g} m tall and its walk covers {:.3g} m/s, so at {:.3g} m/s "
                          "its legs barely move; correct its model scale",
                          model.height, clipSpeed, speed)},
             authoring::Operation{"Stand upright", "Size the model in metres.", standUpright}});

    for (std::size_t i = 0; i < character.clips.size(); ++i) {
        const std::string path = fmt::format("clips.{}", i);
        if (holdsWholeBodyForEver(character.clips[i]) &&
            !object.isKeyed(*model::PropertyPath::find(object.kind(), path)))
            problems.push_back(
                {{path, fmt::format("the clip {} holds the whole body, so it hides the walk; make "
                                    "it a default clip, or give it a duration",
                                    inQuotes(character.clips[i].clip))},
                 authoring::makeSetValuesOperation("Make it a default clip", object.id,
                                                   {{path + ".default", true}})});
    }
    return problems;
}

} // namespace ember::characters
