#include "core/text.h"
#include "kinds/characters/authoring/character_edits.h"
#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/characters/authoring/clip_stints.h"
#include "kinds/characters/characters.h"
#include "kinds/characters/repertoire.h"

#include <fmt/format.h>

namespace ember {
namespace {

void addTakeDoubts(const Document& document, const Object& object, Diagnostics& doubts) {
    const Physique physique(document, object);
    const std::vector<Character::Take>& takes = characterIn(object).motions;
    for (std::size_t i = 0; i < takes.size(); ++i) {
        const RigPtr source = rigOfTake(document, object, takes[i]);
        if (!source)
            continue;
        const JointMap map = jointMapOf(takes[i], source->skeleton, physique.skeleton());
        if (std::count(map.begin(), map.end(), std::nullopt) == std::ssize(map))
            doubts.push_back(
                {fmt::format("motions.{}", i), "none of the motion file's joints could be matched "
                                               "by name; fill in its joint map"});
        for (std::size_t pair = 0; pair < takes[i].jointMap.size(); ++pair) {
            const std::string& name = takes[i].jointMap[pair].source;
            if (!name.empty() && !source->skeleton.find(name))
                doubts.push_back({fmt::format("motions.{}.joint_map.{}.source", i, pair),
                                  "the file has no joint named " + inQuotes(name) +
                                      suggestion(name, source->skeleton.names())});
        }
    }
}

/// Reports list entries that do nothing because a required field is empty.
void addUnfinishedDoubts(const Character& character, Diagnostics& doubts) {
    const auto require = [&](const std::string& chosen, const char* list, std::size_t index,
                             const char* cause) {
        if (chosen.empty())
            doubts.push_back({fmt::format("{}.{}", list, index), cause});
    };
    for (std::size_t i = 0; i < character.directions.size(); ++i) {
        const Character::Direction& direction = character.directions[i];
        if (direction.type == Character::Direction::Type::Force)
            require(direction.state, "directions", i, "an override needs a state to force");
        else if (direction.type == Character::Direction::Type::Task)
            require(direction.target, "directions", i, "an override needs a target to walk to");
        else
            require(direction.variable, "directions", i, "an override needs a variable to bias");
    }
    for (std::size_t i = 0; i < character.reactions.size(); ++i) {
        require(character.reactions[i].event, "reactions", i,
                "an emitter trigger needs an event to wait for");
        require(character.reactions[i].emitter, "reactions", i,
                "an emitter trigger needs an emitter to fire");
    }
    for (std::size_t i = 0; i < character.reaches.size(); ++i)
        require(character.reaches[i].joint, "reaches", i, "an IK target needs a joint");
}

void addCrowdDoubts(const Document& document, const Object& object, Diagnostics& doubts) {
    for (const ObjectPtr& other : document.objects()) {
        for (const Attachment& attachment : other->transform.attachments) {
            if (attachment.to == object.id && !attachment.joint.empty())
                doubts.push_back({"count", "objects cannot be attached to a crowd's joints, so " +
                                               inQuotes(other->displayName()) +
                                               " stays at the crowd's origin"});
        }
    }
}

class CharacterAuthoring : public Authoring, public SkeletonEditor, public ClipStripProvider {
public:
    Outline guide(const Moment& moment, const FrameObject& /*shown*/) const override {
        const Character& character = characterIn(moment.object);
        return character.isCrowd() ? boxOutline(character.extent)
                                   : Outline{circleOutline({0, 1, 0}, character.radius)};
    }

    bool isOneFigure(const Object& object) const override { return !characterIn(object).isCrowd(); }

    std::map<std::string, Value> dragJoint(const Moment& moment, const JointDrag& drag,
                                           Object& edited) const override {
        return dragJointOf(moment, drag, edited);
    }

    std::vector<Stint> stints(const Document& document, const Object& object) const override {
        return stintsOfClips(document, object);
    }

    std::vector<Operation> operations() const override {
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

    std::vector<std::string> vocabulary(const Document& document, const Object& object,
                                        Named sort) const override {
        if (sort == Named::Event)
            return Authoring::vocabulary(document, object, sort);
        if (sort == Named::State || sort == Named::Variable) {
            const Object* machine = document.follow(characterIn(object).machine);
            return machine ? registry().of(*machine).vocabulary(document, *machine, sort)
                           : std::vector<std::string>();
        }

        const Physique physique(document, object);
        if (sort == Named::Joint)
            return physique.skeleton().names();
        std::vector<std::string> names;
        if (sort == Named::Clip) {
            for (const auto& entry : physique.repertoire->clips)
                names.push_back(entry.first);
        } else if (sort == Named::Morph) {
            for (const Rig::Morph& morph : physique.rig().morphs)
                names.push_back(morph.name);
        }
        return names;
    }

    std::vector<std::string> choices(const Document& document, const Object& object,
                                     const Slot& slot) const override {
        if (slot.property().names != Named::SourceJoint)
            return Authoring::choices(document, object, slot);
        const std::vector<Character::Take>& takes = characterIn(object).motions;
        for (std::size_t i = 0; i < takes.size(); ++i) {
            if (!slot.isWithin(Slot(slot.root()).child(i)))
                continue;
            if (const RigPtr source = rigOfTake(document, object, takes[i]))
                return source->skeleton.names();
        }
        return {};
    }

    Diagnostics doubts(const Document& document, const Object& object) const override {
        Diagnostics all;
        addTakeDoubts(document, object, all);
        addUnfinishedDoubts(characterIn(object), all);
        if (characterIn(object).isCrowd())
            addCrowdDoubts(document, object, all);
        if (characterIn(object).plantsFeet &&
            !Physique(document, object).repertoire->anatomy.legLength())
            all.push_back({"plants_feet", "foot IK needs thighs, shins and feet, which could not "
                                          "be identified from the joints' names"});
        return all;
    }
};

} // namespace

void registerCharacterAuthoring(AuthoringRegistry& registry) {
    registry.add<CharacterAuthoring>(characterKind());
}

} // namespace ember
