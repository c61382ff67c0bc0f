#include "core/text.h"
#include "kinds/characters/animation_set.h"
#include "kinds/characters/authoring/character_edits.h"
#include "kinds/characters/authoring/character_posing.h"
#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/characters/authoring/clip_strips.h"
#include "kinds/characters/authoring/locomotion_checks.h"
#include "kinds/characters/characters.h"

#include <fmt/format.h>

namespace ember::characters {
namespace {

void addMotionFileDiagnostics(const model::Document& document, const model::Object& object,
                              model::Diagnostics& diagnostics) {
    const CharacterModel model(document, object);
    const std::vector<Character::MotionFile>& motions = characterSettingsOf(object).motions;
    for (std::size_t i = 0; i < motions.size(); ++i) {
        const rigs::RigPtr source = rigOfMotion(document, object, motions[i]);
        if (!source)
            continue;
        const rigs::JointMap map = jointMapOf(motions[i], source->skeleton, model.skeleton());
        if (std::count(map.begin(), map.end(), std::nullopt) == std::ssize(map))
            diagnostics.push_back({fmt::format("motions.{}", i),
                                   "none of the motion file's joints could be matched "
                                   "by name; fill in its joint map"});
        for (std::size_t pair = 0; pair < motions[i].jointMap.size(); ++pair) {
            const std::string& name = motions[i].jointMap[pair].source;
            if (!name.empty() && !source->skeleton.find(name))
                diagnostics.push_back({fmt::format("motions.{}.joint_map.{}.source", i, pair),
                                       "the file has no joint named " + inQuotes(name) +
                                           didYouMean(name, source->skeleton.names())});
        }
    }
}

/// Reports list entries that do nothing because a required field is empty.
void addIncompleteEntryDiagnostics(const Character& character, model::Diagnostics& diagnostics) {
    const auto require = [&](const std::string& chosen, const char* list, std::size_t index,
                             const char* message) {
        if (chosen.empty())
            diagnostics.push_back({fmt::format("{}.{}", list, index), message});
    };
    for (std::size_t i = 0; i < character.overrides.size(); ++i) {
        const Character::BehaviourOverride& entry = character.overrides[i];
        if (entry.type == Character::BehaviourOverride::Type::ForceState)
            require(entry.state, "directions", i, "an override needs a state to force");
        else if (entry.type == Character::BehaviourOverride::Type::WalkTo)
            require(entry.target, "directions", i, "an override needs a target to walk to");
        else
            require(entry.variable, "directions", i, "an override needs a variable to bias");
    }
    for (std::size_t i = 0; i < character.emitterTriggers.size(); ++i) {
        require(character.emitterTriggers[i].event, "reactions", i,
                "an emitter trigger needs an event to wait for");
        require(character.emitterTriggers[i].emitter, "reactions", i,
                "an emitter trigger needs an emitter to fire");
    }
    for (std::size_t i = 0; i < character.ikTargets.size(); ++i)
        require(character.ikTargets[i].joint, "reaches", i, "an IK target needs a joint");
}

void addCrowdDiagnostics(const model::Document& document, const model::Object& object,
                         model::Diagnostics& diagnostics) {
    for (const model::ObjectPtr& other : document.objects()) {
        for (const model::Attachment& attachment : other->transform.attachments) {
            if (attachment.holder == object.id && !attachment.joint.empty())
                diagnostics.push_back(
                    {"count", "objects cannot be attached to a crowd's joints, so " +
                                  inQuotes(other->displayName()) + " stays at the crowd's origin"});
        }
    }
}

class CharacterAuthoring : public authoring::Authoring,
                           public authoring::SkeletonEditor,
                           public authoring::ClipStripProvider,
                           public CharacterPosing {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        const Character& character = characterSettingsOf(context.object);
        return character.isCrowd()
                   ? geometry::wireBox(character.spawnExtent)
                   : geometry::Polylines{geometry::circlePolyline({0, 1, 0}, character.radius)};
    }

    bool isSingleSkeleton(const model::Object& object) const override {
        return !characterSettingsOf(object).isCrowd();
    }

    std::map<std::string, model::Value> dragJoint(const sim::EvalContext& context,
                                                  const authoring::JointDrag& drag,
                                                  model::Object& edited) const override {
        return dragCharacterJoint(context, drag, edited);
    }

    std::vector<authoring::ClipStrip> clipStrips(const model::Document& document,
                                                 const model::Object& object) const override {
        return buildClipStrips(document, object);
    }

    std::vector<authoring::Operation> operations() const override {
        return {{"Bake to keys",
                 "Replace the character's clips, IK and state machine with a reduced set of keys "
                 "on its joints.",
                 bakeToKeys, "Pose"},
                {"List joint maps",
                 "Fill in each motion file's joint map with the guessed mapping, so that you can "
                 "correct it.",
                 listJointMaps, "Clips"},
                {"Stand upright",
                 "Set the model's scale and rotation so that it is sized in metres, stands along "
                 "+Y and faces −Z.",
                 standUpright, "Model"}};
    }

    std::vector<std::string> declaredNames(const model::Document& document,
                                           const model::Object& object,
                                           model::NameCategory category) const override {
        if (category == model::NameCategory::Event)
            return authoring::Authoring::declaredNames(document, object, category);
        if (category == model::NameCategory::State || category == model::NameCategory::Variable) {
            const model::Object* machine =
                document.findReferenced(characterSettingsOf(object).machine);
            return machine ? registry().of(*machine).declaredNames(document, *machine, category)
                           : std::vector<std::string>();
        }

        const CharacterModel model(document, object);
        if (category == model::NameCategory::Joint)
            return model.skeleton().names();
        std::vector<std::string> names;
        if (category == model::NameCategory::Clip) {
            for (const auto& entry : model.animations->clips)
                names.push_back(entry.first);
        } else if (category == model::NameCategory::Morph) {
            for (const rigs::Rig::Morph& morph : model.rig().morphs)
                names.push_back(morph.name);
        }
        return names;
    }

    std::vector<std::string> nameChoices(const model::Document& document,
                                         const model::Object& object,
                                         const model::PropertyPath& propertyPath) const override {
        if (propertyPath.property().nameCategory != model::NameCategory::SourceJoint)
            return authoring::Authoring::nameChoices(document, object, propertyPath);
        const std::vector<Character::MotionFile>& motions = characterSettingsOf(object).motions;
        for (std::size_t i = 0; i < motions.size(); ++i) {
            if (!propertyPath.isWithin(model::PropertyPath(propertyPath.root()).child(i)))
                continue;
            if (const rigs::RigPtr source = rigOfMotion(document, object, motions[i]))
                return source->skeleton.names();
        }
        return {};
    }

    std::vector<authoring::QuickFix> quickFixes(const model::Document& document,
                                                const model::Object& object) const override {
        std::vector<authoring::QuickFix> fixes;
        for (const LocomotionProblem& problem : findLocomotionProblems(document, object)) {
            if (problem.fix)
                fixes.push_back({"It would slide instead of walking.", *problem.fix});
        }
        return fixes;
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        model::Diagnostics all;
        addMotionFileDiagnostics(document, object, all);
        for (LocomotionProblem& problem : findLocomotionProblems(document, object))
            all.push_back(std::move(problem.diagnostic));
        addIncompleteEntryDiagnostics(characterSettingsOf(object), all);
        if (characterSettingsOf(object).isCrowd())
            addCrowdDiagnostics(document, object, all);
        if (characterSettingsOf(object).usesFootIk &&
            !CharacterModel(document, object).animations->humanoid.legLength())
            all.push_back({"plants_feet", "foot IK needs thighs, shins and feet, which could not "
                                          "be identified from the joints' names"});
        return all;
    }
};

} // namespace

void registerCharacterAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<CharacterAuthoring>(characterKind());
}

} // namespace ember::characters
