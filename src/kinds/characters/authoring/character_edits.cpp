#include "kinds/characters/authoring/character_edits.h"

#include "kinds/characters/repertoire.h"
#include "model/curve_edits.h"
#include "sim/instance.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

constexpr double bakedDegrees = 0.25;
constexpr double bakedShareOfSize = 0.001;
constexpr double bakedMorph = 0.005;
constexpr std::int64_t mostBakedValues = 20'000'000;

/// The index of a joint's entry, which is added if it is missing. Empty if the list is full.
template <class Entry>
std::optional<std::size_t> entryFor(std::vector<Entry>& entries, const std::string& joint) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& each) { return each.joint == joint; });
    const std::size_t index = found - entries.begin();
    if (index == longestList)
        return std::nullopt;
    if (found == entries.end())
        entries.push_back({joint});
    return index;
}

/// Keys a channel, or sets a constant if it stays within the tolerance of its first value. Returns
/// false if that constant is zero.
bool keyChannel(Object& object, const std::string& path, const std::vector<Key>& keys,
                double tolerance) {
    const Slot slot = *Slot::find(object.kind(), path);
    const double first = keys.front().value.x;
    const auto strays = [&](const Key& key) { return std::abs(key.value.x - first) > tolerance; };
    if (std::none_of(keys.begin(), keys.end(), strays)) {
        object.setValue(slot, slot.property().limited(first));
        return first != 0;
    }
    const Track track(TrackType::Number, keys);
    object.setTrack(slot, reduceKeys(track, timesOf(track), tolerance));
    return true;
}

Key bakedKey(Ticks time, double value) {
    return {
        .time = time,
        .value = {std::clamp(std::round(value * 1e5) / 1e5 + 0.0, -largestNumber, largestNumber), 0,
                  0, 0},
        .handleType = HandleType::Automatic};
}

void keyJoint(Object& object, const Skeleton& skeleton, std::size_t joint,
              const std::map<Ticks, Posture>& postures, double tolerance) {
    std::array<std::vector<Key>, 6> keys;
    const JointPose& rest = skeleton.joints[joint].rest;
    glm::dvec3 degrees(0);
    for (const auto& [time, posture] : postures) {
        const JointPose& pose = posture.joints[joint];
        degrees = toEulerDegrees(glm::conjugate(rest.rotation) * pose.rotation, degrees);
        for (int axis = 0; axis < 3; ++axis) {
            keys[axis].push_back(bakedKey(time, degrees[axis]));
            keys[3 + axis].push_back(
                bakedKey(time, pose.translation[axis] - rest.translation[axis]));
        }
    }

    const std::size_t index = object.stored<Character>().pose.size();
    object.stored<Character>().pose.push_back({skeleton.joints[joint].name});
    bool moves = false;
    for (int i = 0; i < 6; ++i)
        moves |= keyChannel(
            object,
            fmt::format("pose.{}.{}.{}", index, i < 3 ? "rotation" : "offset", "xyz"[i % 3]),
            keys[i], i < 3 ? bakedDegrees : tolerance);
    if (!moves)
        object.stored<Character>().pose.pop_back();
}

void clearSettings(Object& object, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        const Slot slot = *Slot::find(object.kind(), key);
        removeTracks(object, slot, 0);
        object.setValue(slot, slot.property().initial);
    }
}

} // namespace

std::map<std::string, Value> dragJointOf(const Moment& moment, const JointDrag& drag,
                                         Object& edited) {
    const Skeleton& skeleton = drag.before.rig->skeleton;
    const Poser poser(skeleton, drag.before.posture);
    const std::optional<glm::dmat4> toRig = inverseOf(drag.before.world);
    const std::optional<std::size_t> parent = skeleton.joints[drag.joint].parent;
    if (!toRig)
        return {};
    const glm::dvec3 to = transformPoint(*toRig, drag.to);
    auto& character = edited.stored<Character>();

    const auto turned = [&](std::size_t joint,
                            const glm::dquat& by) -> std::map<std::string, Value> {
        const auto index = entryFor(character.pose, skeleton.joints[joint].name);
        if (!index)
            return {};
        const glm::dquat own = poser.rotationOf(joint);
        const glm::dvec3 was = characterIn(edited.frozenAt(moment.time)).pose[*index].rotation;
        return {{fmt::format("pose.{}.rotation", *index),
                 toEulerDegrees(fromEulerDegrees(was) * glm::conjugate(own) * by * own, was)}};
    };
    if (drag.turn) {
        const JointPose rig = JointPose::nearest(drag.before.world);
        const glm::dquat by = glm::conjugate(rig.rotation) * *drag.turn * rig.rotation;
        const bool isMirrored = rig.scale.z < 0;
        return turned(drag.joint, isMirrored ? glm::dquat(by.w, -by.x, -by.y, by.z) : by);
    }

    // A joint too near the root to end a two-bone limb is translated instead.
    const bool hasLimb = parent && skeleton.joints[*parent].parent;
    if (drag.swings ? !parent : !hasLimb) {
        const auto index = entryFor(character.pose, skeleton.joints[drag.joint].name);
        if (!index)
            return {};
        Poser moved = poser;
        moved.move(drag.joint, to - poser.positionOf(drag.joint));
        return {{fmt::format("pose.{}.offset", *index),
                 characterIn(edited.frozenAt(moment.time)).pose[*index].offset +
                     moved.posture().joints[drag.joint].translation -
                     poser.posture().joints[drag.joint].translation}};
    }
    if (drag.swings) {
        const glm::dvec3 pivot = poser.positionOf(*parent);
        return turned(*parent, turnBetween(poser.positionOf(drag.joint) - pivot, to - pivot));
    }

    const auto index = entryFor(character.reaches, skeleton.joints[drag.joint].name);
    if (!index)
        return {};
    const Object* target = moment.document.follow(character.reaches[*index].target);
    const auto toFrame =
        inverseOf(rigidPose(moment.document, target ? *target : moment.object, moment.time).matrix);
    return {{fmt::format("reaches.{}.point", *index),
             transformPoint(toFrame.value_or(glm::dmat4(1)), drag.to)}};
}

void keyPostures(Object& object, const Rig& rig, const std::map<Ticks, Posture>& postures) {
    clearSettings(object, {"pose", "morphs"});
    const double tolerance = bakedShareOfSize * rig.skeleton.size();
    for (std::size_t joint = 0; joint < std::min(rig.skeleton.joints.size(), longestList); ++joint)
        keyJoint(object, rig.skeleton, joint, postures, tolerance);

    for (std::size_t i = 0;
         i < std::min({rig.morphs.size(), postures.begin()->second.morphs.size(), longestList});
         ++i) {
        std::vector<Key> keys;
        keys.reserve(postures.size());
        for (const auto& [time, posture] : postures)
            keys.push_back(
                bakedKey(time, std::clamp(posture.morphs[i] - rig.morphs[i].rest, -10.0, 10.0)));
        auto& morphs = object.stored<Character>().morphs;
        morphs.push_back({rig.morphs[i].name, 0});
        if (!keyChannel(object, fmt::format("morphs.{}.weight", morphs.size() - 1), keys,
                        bakedMorph))
            object.stored<Character>().morphs.pop_back();
    }
}

Result<> bakeToKeys(Document& document, const ObjectId& id, const Task& task) {
    const Object& object = document.at(id);
    const Physique physique(document, object);
    const SceneSettings& scene = document.settings();
    const std::int64_t joints = std::ssize(physique.skeleton().joints);
    if (characterIn(object).isCrowd())
        return Error{{}, {}, "a crowd cannot be baked to keys; export it as glTF"};
    if (joints > std::int64_t{longestList} || 6 * joints * scene.frameCount() > mostBakedValues)
        return Error{
            {}, {}, "the character has too many joints or frames to bake; export it as glTF"};

    // Simulated movement is baked into the root joint, so the object keeps its transform and keys.
    Instance instance(compile(publish(document)));
    Frame frame;
    std::map<Ticks, Posture> postures;
    for (std::int64_t number = 0; number <= scene.frameCount(); ++number) {
        if (!task.goOn(static_cast<double>(number) / static_cast<double>(scene.frameCount())))
            return {};
        instance.advanceTo(scene.frames().timeOf(number));
        const DocumentPtr posed = instance.writeFrame(frame);
        const Puppet& puppet = frame.find(id)->puppets.front();
        const glm::dmat4 anchor = anchorPose(*posed, object, frame.time).matrix * physique.model;
        const glm::dmat4 walked = inverseOf(anchor).value_or(glm::dmat4(1)) * puppet.world;
        Posture& posture = postures[frame.time] = puppet.posture;
        for (std::size_t i = 0; i < posture.joints.size(); ++i) {
            if (!physique.skeleton().joints[i].parent)
                posture.joints[i] = JointPose::nearest(walked * posture.joints[i].matrix());
        }
    }
    document.modify(id, [&](Object& baked) {
        clearSettings(baked, {"clips", "gaits", "reaches", "gaze", "plants_feet", "machine",
                              "directions", "reactions", "clip_events"});
        keyPostures(baked, physique.rig(), postures);
    });
    return {};
}

Result<> listJointMaps(Document& document, const ObjectId& id, const Task& /*task*/) {
    const Physique physique(document, document.at(id));
    std::vector<Character::Take> takes = characterIn(document.at(id)).motions;
    if (takes.empty())
        return Error{{}, {}, "the character has no motion files; add one under Clips"};
    for (Character::Take& take : takes) {
        const RigPtr source = rigOfTake(document, document.at(id), take);
        if (!source)
            continue;
        const JointMap map = jointMapOf(take, source->skeleton, physique.skeleton());
        take.jointMap.clear();
        for (std::size_t i = 0; i < std::min(map.size(), longestList); ++i)
            take.jointMap.push_back({physique.skeleton().joints[i].name,
                                     map[i] ? source->skeleton.joints[*map[i]].name : ""});
    }
    document.modify(id, [&](Object& object) { object.stored<Character>().motions = takes; });
    return {};
}

Result<> standUpright(Document& document, const ObjectId& id, const Task& /*task*/) {
    const Placement placement = uprightPlacementOf(Physique(document, document.at(id)).skeleton());
    document.modify(id, [&](Object& object) {
        object.stored<Character>().modelScale = placement.scale;
        object.stored<Character>().modelRotation = placement.degrees;
    });
    return {};
}

} // namespace ember
