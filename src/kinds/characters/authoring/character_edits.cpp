#include "kinds/characters/authoring/character_edits.h"

#include "kinds/characters/animation_set.h"
#include "kinds/characters/authoring/joint_entries.h"
#include "model/curve_edits.h"
#include "model/object_edits.h"
#include "sim/instance.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::characters {
namespace {

constexpr double bakeToleranceDegrees = 0.25;
constexpr double bakeToleranceFraction = 0.001;
constexpr double bakeMorphTolerance = 0.005;
constexpr std::int64_t maxBakedValues = 20'000'000;

/// Keys a channel, or sets a constant if it stays within the tolerance of its first value. Returns
/// false if that constant is zero.
bool keyChannel(model::Object& object, const std::string& path,
                const std::vector<curves::Key>& keys, double tolerance) {
    const model::PropertyPath propertyPath = *model::PropertyPath::find(object.kind(), path);
    const double first = keys.front().value.x;
    const auto differs = [&](const curves::Key& key) {
        return std::abs(key.value.x - first) > tolerance;
    };
    if (std::none_of(keys.begin(), keys.end(), differs)) {
        object.setValue(propertyPath, propertyPath.property().clamped(first));
        return first != 0;
    }
    const model::Track track(model::TrackType::Number, keys);
    object.setTrack(propertyPath, model::reduceKeys(track, model::keyTimesOf(track), tolerance));
    return true;
}

curves::Key bakedKey(Ticks time, double value) {
    return {.time = time,
            .value = {std::clamp(std::round(value * 1e5) / 1e5 + 0.0, -model::maxPropertyValue,
                                 model::maxPropertyValue),
                      0, 0, 0},
            .handleType = curves::HandleType::Automatic};
}

void keyJoint(model::Object& object, const rigs::Skeleton& skeleton, std::size_t joint,
              const std::map<Ticks, rigs::SkeletonPose>& poses, double tolerance) {
    std::array<std::vector<curves::Key>, 6> keys;
    const rigs::JointPose& rest = skeleton.joints[joint].rest;
    glm::dvec3 degrees(0);
    for (const auto& [time, skeletonPose] : poses) {
        const rigs::JointPose& pose = skeletonPose.joints[joint];
        degrees = geometry::toEulerDegrees(glm::conjugate(rest.rotation) * pose.rotation, degrees);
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
            keys[i], i < 3 ? bakeToleranceDegrees : tolerance);
    if (!moves)
        object.stored<Character>().pose.pop_back();
}

void clearSettings(model::Object& object, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        const model::PropertyPath propertyPath = *model::PropertyPath::find(object.kind(), key);
        model::removeTracks(object, propertyPath, 0);
        model::removeDrivers(object, propertyPath);
        object.setValue(propertyPath, propertyPath.property().defaultValue);
    }
}

} // namespace

std::map<std::string, model::Value> dragCharacterJoint(const sim::EvalContext& context,
                                                       const authoring::JointDrag& drag,
                                                       model::Object& edited) {
    const rigs::Skeleton& skeleton = drag.before.rig->skeleton;
    const rigs::MutablePose mutablePose(skeleton, drag.before.pose);
    const std::optional<glm::dmat4> toRig = geometry::tryInverse(drag.before.world);
    const std::optional<std::size_t> parent = skeleton.joints[drag.joint].parent;
    if (!toRig)
        return {};
    const glm::dvec3 to = geometry::transformPoint(*toRig, drag.target);
    auto& character = edited.stored<Character>();

    const auto rotateJoint = [&](std::size_t joint,
                                 const glm::dquat& delta) -> std::map<std::string, model::Value> {
        const auto index = findOrAddJointEntry(character.pose, skeleton.joints[joint].name);
        if (!index)
            return {};
        const glm::dquat current = mutablePose.rotationOf(joint);
        const glm::dvec3 previous =
            characterSettingsOf(edited.snapshotAt(context.time)).pose[*index].rotation;
        return {{fmt::format("pose.{}.rotation", *index),
                 geometry::toEulerDegrees(geometry::fromEulerDegrees(previous) *
                                              glm::conjugate(current) * delta * current,
                                          previous)}};
    };
    if (drag.rotation) {
        const rigs::JointPose rig = rigs::JointPose::fromMatrix(drag.before.world);
        const glm::dquat delta = glm::conjugate(rig.rotation) * *drag.rotation * rig.rotation;
        const bool isMirrored = rig.scale.z < 0;
        return rotateJoint(drag.joint,
                           isMirrored ? glm::dquat(delta.w, -delta.x, -delta.y, delta.z) : delta);
    }

    // A joint too near the root to end a two-bone limb is translated instead.
    const bool hasLimb = parent && skeleton.joints[*parent].parent;
    if (drag.rotatesBone ? !parent : !hasLimb) {
        const auto index = findOrAddJointEntry(character.pose, skeleton.joints[drag.joint].name);
        if (!index)
            return {};
        rigs::MutablePose moved = mutablePose;
        moved.translate(drag.joint, to - mutablePose.positionOf(drag.joint));
        return {{fmt::format("pose.{}.offset", *index),
                 characterSettingsOf(edited.snapshotAt(context.time)).pose[*index].offset +
                     moved.pose().joints[drag.joint].translation -
                     mutablePose.pose().joints[drag.joint].translation}};
    }
    if (drag.rotatesBone) {
        const glm::dvec3 pivot = mutablePose.positionOf(*parent);
        return rotateJoint(*parent, geometry::fromToRotation(
                                        mutablePose.positionOf(drag.joint) - pivot, to - pivot));
    }

    // A new target starts off and at the joint, so that it changes nothing before its first key.
    const std::size_t count = character.ikTargets.size();
    const auto index = findOrAddJointEntry(character.ikTargets, skeleton.joints[drag.joint].name);
    if (!index)
        return {};
    Character::IkTarget& entry = character.ikTargets[*index];
    if (*index == count) {
        entry.weight = 0;
        entry.point = toIkTargetSpace(context, entry,
                                      drag.before.world * mutablePose.matrixOf(drag.joint)[3]);
    }
    std::map<std::string, model::Value> values{
        {fmt::format("reaches.{}.point", *index), toIkTargetSpace(context, entry, drag.target)}};
    if (const std::string weight = fmt::format("reaches.{}.weight", *index);
        edited.valueAt(*model::PropertyPath::find(edited.kind(), weight), context.time) ==
        model::Value(0.0))
        values.emplace(weight, 1.0);
    return values;
}

void keyPoses(model::Object& object, const rigs::Rig& rig,
              const std::map<Ticks, rigs::SkeletonPose>& poses) {
    clearSettings(object, {"pose", "morphs"});
    const double tolerance = bakeToleranceFraction * rig.skeleton.extent();
    for (std::size_t joint = 0; joint < std::min(rig.skeleton.joints.size(), model::maxListLength);
         ++joint)
        keyJoint(object, rig.skeleton, joint, poses, tolerance);

    for (std::size_t i = 0;
         i < std::min({rig.morphs.size(), poses.begin()->second.morphWeights.size(),
                       model::maxListLength});
         ++i) {
        std::vector<curves::Key> keys;
        keys.reserve(poses.size());
        for (const auto& [time, skeletonPose] : poses)
            keys.push_back(
                bakedKey(time, std::clamp(skeletonPose.morphWeights[i] - rig.morphs[i].restWeight,
                                          -10.0, 10.0)));
        auto& morphs = object.stored<Character>().morphs;
        morphs.push_back({rig.morphs[i].name, 0});
        if (!keyChannel(object, fmt::format("morphs.{}.weight", morphs.size() - 1), keys,
                        bakeMorphTolerance))
            object.stored<Character>().morphs.pop_back();
    }
}

Result<> bakeToKeys(model::Document& document, const model::ObjectId& id,
                    const authoring::OperationContext& context) {
    const model::Object& object = document.at(id);
    const CharacterModel model(document, object);
    const model::SceneSettings& scene = document.settings();
    const std::int64_t joints = std::ssize(model.skeleton().joints);
    if (characterSettingsOf(object).isCrowd())
        return Error{{}, {}, "a crowd cannot be baked to keys; export it as glTF"};
    if (joints > std::int64_t{model::maxListLength} ||
        6 * joints * scene.frameCount() > maxBakedValues)
        return Error{
            {}, {}, "the character has too many joints or frames to bake; export it as glTF"};

    // Simulated movement is baked into the root joint, so the object keeps its transform and keys.
    sim::Instance instance(sim::compile(model::publish(document)));
    sim::Frame frame;
    std::map<Ticks, rigs::SkeletonPose> poses;
    for (std::int64_t number = 0; number <= scene.frameCount(); ++number) {
        if (!context.onProgress(static_cast<double>(number) /
                                static_cast<double>(scene.frameCount())))
            return {};
        instance.advanceTo(scene.frameRate().timeOf(number));
        const model::DocumentPtr posed = instance.writeFrame(frame);
        const sim::SkeletonInstance& skeleton = frame.find(id)->skeletons.front();
        const glm::dmat4 anchor =
            sim::basePose(*posed, object, frame.time).matrix * model.rigToObject;
        const glm::dmat4 walked =
            geometry::tryInverse(anchor).value_or(glm::dmat4(1)) * skeleton.world;
        rigs::SkeletonPose& skeletonPose = poses[frame.time] = skeleton.pose;
        for (std::size_t i = 0; i < skeletonPose.joints.size(); ++i) {
            if (!model.skeleton().joints[i].parent)
                skeletonPose.joints[i] =
                    rigs::JointPose::fromMatrix(walked * skeletonPose.joints[i].matrix());
        }
    }
    document.modify(id, [&](model::Object& baked) {
        clearSettings(baked, {"clips", "gaits", "reaches", "gaze", "plants_feet", "machine",
                              "directions", "reactions", "clip_events"});
        keyPoses(baked, model.rig(), poses);
    });
    return {};
}

Result<> listJointMaps(model::Document& document, const model::ObjectId& id,
                       const authoring::OperationContext& /*context*/) {
    const CharacterModel model(document, document.at(id));
    std::vector<Character::MotionFile> motions = characterSettingsOf(document.at(id)).motions;
    if (motions.empty())
        return Error{{}, {}, "the character has no motion files; add one under Clips"};
    for (Character::MotionFile& motion : motions) {
        const rigs::RigPtr source = rigOfMotion(document, document.at(id), motion);
        if (!source)
            continue;
        const rigs::JointMap map = jointMapOf(motion, source->skeleton, model.skeleton());
        motion.jointMap.clear();
        for (std::size_t i = 0; i < std::min(map.size(), model::maxListLength); ++i)
            motion.jointMap.push_back({model.skeleton().joints[i].name,
                                       map[i] ? source->skeleton.joints[*map[i]].name : ""});
    }
    document.modify(id,
                    [&](model::Object& object) { object.stored<Character>().motions = motions; });
    return {};
}

Result<> standUpright(model::Document& document, const model::ObjectId& id,
                      const authoring::OperationContext& /*context*/) {
    const rigs::UprightTransform placement =
        rigs::uprightTransformOf(CharacterModel(document, document.at(id)).skeleton());
    document.modify(id, [&](model::Object& object) {
        object.stored<Character>().modelScale = placement.scale;
        object.stored<Character>().modelRotation = placement.eulerDegrees;
    });
    return {};
}

} // namespace ember::characters
