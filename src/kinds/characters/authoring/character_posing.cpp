#include "kinds/characters/authoring/character_posing.h"

#include "algo/curves/spline.h"
#include "core/text.h"
#include "kinds/characters/authoring/joint_entries.h"
#include "kinds/characters/pose_evaluator.h"

#include <fmt/format.h>

namespace ember::characters {
namespace {

glm::dvec3 tidied(const glm::dvec3& vector) {
    return glm::clamp(glm::round(vector * 1e6) / 1e6 + 0.0, -model::maxPropertyValue,
                      model::maxPropertyValue);
}

bool differs(const glm::dvec3& a, const glm::dvec3& b) {
    return glm::distance(a, b) > 1e-5;
}

rigs::KeyedPose::Joint readJoint(const Character& character, const std::string& name) {
    rigs::KeyedPose::Joint joint{name};
    if (const std::optional<std::size_t> index = findJointEntry(character.pose, name))
        std::tie(joint.rotation, joint.offset) =
            std::pair(character.pose[*index].rotation, character.pose[*index].offset);
    if (const std::optional<std::size_t> index = findJointEntry(character.ikTargets, name);
        index && character.ikTargets[*index].target.empty())
        std::tie(joint.ikWeight, joint.ikPoint) =
            std::pair(character.ikTargets[*index].weight, character.ikTargets[*index].point);
    return joint;
}

/// Only what changes is set, so a joint that is left alone gets no entry and no keys.
void writeJoint(const rigs::KeyedPose::Joint& from, const rigs::KeyedPose::Joint& to,
                Character& character, authoring::ValuesByPath& values) {
    for (const auto& [key, member] : {std::pair("rotation", &rigs::KeyedPose::Joint::rotation),
                                      {"offset", &rigs::KeyedPose::Joint::offset}}) {
        if (const auto index = differs(from.*member, to.*member)
                                   ? findOrAddJointEntry(character.pose, to.name)
                                   : std::nullopt)
            values.emplace_back(fmt::format("pose.{}.{}", *index, key), tidied(to.*member));
    }
    if (to.ikWeight == from.ikWeight && !differs(from.ikPoint, to.ikPoint))
        return;

    const std::size_t count = character.ikTargets.size();
    const std::optional<std::size_t> index = findOrAddJointEntry(character.ikTargets, to.name);
    if (!index || !character.ikTargets[*index].target.empty())
        return;
    if (*index == count)
        character.ikTargets.back() = {.joint = to.name, .weight = 0, .point = tidied(to.ikPoint)};
    values.emplace_back(fmt::format("reaches.{}.weight", *index), to.ikWeight);
    values.emplace_back(fmt::format("reaches.{}.point", *index), tidied(to.ikPoint));
}

/// Adds to each joint of the chain the rotation that IK gave it.
authoring::ValuesByPath switchToFk(const sim::SkeletonInstance& shown, std::size_t tip,
                                   std::size_t entry, const Character& now, Character& edited) {
    const rigs::Skeleton& skeleton = shown.rig->skeleton;
    const Character::IkTarget& target = now.ikTargets[entry];
    authoring::ValuesByPath values{{fmt::format("reaches.{}.weight", entry), 0.0}};
    std::optional<std::size_t> joint = tip;
    for (std::int64_t bones =
             target.solver == Character::IkTarget::Solver::TwoBone ? 2 : target.chainLength;
         joint && shown.poseBeforeIk && bones >= 0; --bones) {
        const rigs::KeyedPose::Joint before = readJoint(now, skeleton.joints[*joint].name);
        rigs::KeyedPose::Joint after = before;
        after.rotation = geometry::toEulerDegrees(
            geometry::fromEulerDegrees(before.rotation) *
                glm::conjugate(shown.poseBeforeIk->joints[*joint].rotation) *
                shown.pose.joints[*joint].rotation,
            before.rotation);
        writeJoint(before, after, edited, values);
        joint = skeleton.joints[*joint].parent;
    }
    return values;
}

} // namespace

rigs::RigPtr CharacterPosing::rigOf(const model::Document& document,
                                    const model::Object& object) const {
    return characterSettingsOf(object).isCrowd() ? nullptr
                                                 : CharacterModel(document, object).animations->rig;
}

std::vector<std::string> CharacterPosing::jointProperties(const authoring::JointNames& joints,
                                                          model::Object& edited) const {
    auto& character = edited.stored<Character>();
    std::vector<std::string> paths;
    for (const std::string& joint : joints) {
        if (const std::optional<std::size_t> index = findOrAddJointEntry(character.pose, joint)) {
            paths.push_back(fmt::format("pose.{}.rotation", *index));
            const std::string offset = fmt::format("pose.{}.offset", *index);
            if (character.pose[*index].offset != glm::dvec3(0) ||
                edited.isKeyed(*model::PropertyPath::find(edited.kind(), offset)))
                paths.push_back(offset);
        }
        if (const std::optional<std::size_t> index = findJointEntry(character.ikTargets, joint))
            paths.insert(paths.end(), {fmt::format("reaches.{}.weight", *index),
                                       fmt::format("reaches.{}.point", *index)});
    }
    return paths;
}

rigs::KeyedPose CharacterPosing::readPose(const sim::EvalContext& context,
                                          const authoring::JointNames& joints) const {
    const model::Object snapshot = context.object.snapshotAt(context.time);
    rigs::KeyedPose pose;
    for (const std::string& joint : joints)
        pose.joints.push_back(readJoint(characterSettingsOf(snapshot), joint));
    return pose;
}

rigs::KeyedPose CharacterPosing::mirrored(const sim::EvalContext& context,
                                          const rigs::KeyedPose& pose) const {
    const CharacterModel model(context.document, context.object);
    return rigs::mirrorPose(pose, model.skeleton(), model.rigToObject);
}

authoring::ValuesByPath CharacterPosing::applyPose(const sim::EvalContext& context,
                                                   const rigs::KeyedPose& pose, double amount,
                                                   model::Object& edited) const {
    const CharacterModel model(context.document, context.object);
    const model::Object snapshot = context.object.snapshotAt(context.time);
    authoring::ValuesByPath values;
    for (const rigs::KeyedPose::Joint& joint : pose.joints) {
        if (!model.skeleton().find(joint.name))
            continue;
        const rigs::KeyedPose::Joint current = readJoint(characterSettingsOf(snapshot), joint.name);
        writeJoint(current, rigs::blendJoints(current, joint, amount), edited.stored<Character>(),
                   values);
    }
    return values;
}

Result<authoring::ValuesByPath> CharacterPosing::switchIk(const sim::EvalContext& context,
                                                          const sim::SkeletonInstance& shown,
                                                          const std::string& joint,
                                                          model::Object& edited) const {
    const rigs::Skeleton& skeleton = shown.rig->skeleton;
    const std::optional<std::size_t> tip = skeleton.find(joint);
    const std::optional<std::size_t> parent = tip ? skeleton.joints[*tip].parent : std::nullopt;
    if (!tip || !parent || !skeleton.joints[*parent].parent)
        return Error{{}, {}, inQuotes(joint) + " is too near the root to end a limb"};

    const model::Object snapshot = edited.snapshotAt(context.time);
    const Character& now = characterSettingsOf(snapshot);
    const std::optional<std::size_t> existing = findJointEntry(now.ikTargets, joint);
    if (existing && now.ikTargets[*existing].weight > 0)
        return switchToFk(shown, *tip, *existing, now, edited.stored<Character>());
    if (existing &&
        (!now.ikTargets[*existing].pole.empty() || now.ikTargets[*existing].matchesRotation))
        return Error{{},
                     {},
                     "its IK target has a pole target or matches a rotation, which would change "
                     "the pose; key its weight instead"};

    std::vector<Character::IkTarget>& entries = edited.stored<Character>().ikTargets;
    const std::optional<std::size_t> index = findOrAddJointEntry(entries, joint);
    if (!index)
        return Error{{}, {}, "the character has too many IK targets"};
    const glm::dvec3 point =
        tidied(toIkTargetSpace(context, entries[*index], shown.jointMatrices()[*tip][3]));
    if (!existing)
        std::tie(entries[*index].weight, entries[*index].point) = std::pair(0, point);
    return authoring::ValuesByPath{{fmt::format("reaches.{}.point", *index), point},
                                   {fmt::format("reaches.{}.weight", *index), 1.0}};
}

const std::vector<rigs::KeyedPose>& CharacterPosing::savedPoses(const model::Object& object) const {
    return characterSettingsOf(object).savedPoses;
}

void CharacterPosing::setSavedPoses(model::Object& object,
                                    std::vector<rigs::KeyedPose> poses) const {
    object.stored<Character>().savedPoses = std::move(poses);
}

geometry::Mesh CharacterPosing::previewOf(const sim::EvalContext& context,
                                          const rigs::KeyedPose& pose) const {
    const CharacterModel model(context.document, context.object);
    Character character;
    character.rig = characterSettingsOf(context.object).rig;
    character.locomotion = characterSettingsOf(context.object).locomotion;
    for (const rigs::KeyedPose::Joint& joint : pose.joints) {
        character.pose.push_back({joint.name, joint.rotation, joint.offset});
        character.ikTargets.push_back(
            {.joint = joint.name, .weight = joint.ikWeight, .point = joint.ikPoint});
    }

    const rigs::SkeletonPose posed = PoseEvaluator(context, model, character).evaluate({}).pose;
    const glm::dmat4 facing =
        glm::mat4_cast(curves::lookRotation(AnimationMixer(model, character).forward(), {0, 1, 0}));
    std::vector<glm::dmat4> matrices = model.skeleton().modelMatrices(posed);
    for (glm::dmat4& matrix : matrices)
        matrix = glm::transpose(facing) * model.rigToObject * matrix;
    geometry::Mesh mesh;
    for (const rigs::SkinnedMesh& part : model.rig().parts)
        part.deform(matrices, posed.morphWeights, mesh);
    return mesh;
}

} // namespace ember::characters
