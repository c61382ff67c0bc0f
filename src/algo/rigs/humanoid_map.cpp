#include "algo/rigs/humanoid_map.h"

#include "core/text.h"

#include <algorithm>

namespace ember::rigs {
namespace {

/// The name stems of each humanoid bone, the likeliest first.
const std::array<std::vector<std::string>, HumanoidMap::boneCount>& humanoidBoneStems() {
    static const std::array<std::vector<std::string>, HumanoidMap::boneCount> stems{
        {{"hips", "hip", "pelvis", "root"},
         {"lowerback", "abdomen", "spine", "torso", "waist"},
         {"upperchest", "chest", "thorax"},
         {"neck", "lowerneck"},
         {"head"},
         {"upperarm", "uparm", "arm", "humerus", "shldr", "shoulder"},
         {"forearm", "lowerarm", "lowarm", "elbow", "radius"},
         {"hand", "wrist"},
         {"thigh", "upleg", "upperleg", "femur", "hip"},
         {"shin", "lowerleg", "lowleg", "calf", "knee", "tibia", "leg"},
         {"foot", "ankle"},
         {"toe", "toebase", "toes", "ball"}}};
    return stems;
}

bool isAsciiUpper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool isAsciiLower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool isDescendantJoint(const Skeleton& skeleton, std::size_t joint, std::size_t ancestor) {
    std::optional<std::size_t> above = skeleton.joints[joint].parent;
    while (above && above != ancestor)
        above = skeleton.joints[*above].parent;
    return above.has_value();
}

/// The joints on `side` whose names have one of the stems, the likeliest first.
std::vector<std::size_t> findJointsByStem(const std::vector<ParsedJointName>& names, BodySide side,
                                          const std::vector<std::string>& stems) {
    std::vector<std::size_t> joints;
    for (const std::string& stem : stems) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (names[i].side == side && names[i].stem == stem)
                joints.push_back(i);
        }
    }
    return joints;
}

/// The parent of a bone in the humanoid hierarchy.
HumanoidBone parentBoneOf(HumanoidBone bone) {
    return bone == HumanoidBone::UpperArm || bone == HumanoidBone::Thigh
               ? HumanoidBone::Hips
               : static_cast<HumanoidBone>(static_cast<int>(bone) - 1);
}

} // namespace

std::vector<std::string> splitIntoWords(std::string_view name) {
    std::vector<std::string> words{""};
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool startsWord =
            isAsciiUpper(name[i]) && ((i > 0 && isAsciiLower(name[i - 1])) ||
                                      (i + 1 < name.size() && isAsciiLower(name[i + 1])));
        const bool isLetter = isAsciiUpper(name[i]) || isAsciiLower(name[i]);
        if (startsWord || !isLetter)
            words.emplace_back();
        if (isLetter)
            words.back() += lowercase(name.substr(i, 1));
    }
    return words;
}

ParsedJointName::ParsedJointName(std::string_view name) {
    for (const std::string& word : splitIntoWords(name.substr(name.find_last_of(":|") + 1))) {
        if (word == "l" || word == "left")
            side = BodySide::Left;
        else if (word == "r" || word == "right")
            side = BodySide::Right;
        else if (word != "b" && word != "bip" && word != "def" && word != "mixamorig")
            stem += word;
    }
}

HumanoidMap::HumanoidMap(const Skeleton& skeleton) {
    std::vector<ParsedJointName> names;
    names.reserve(skeleton.joints.size());
    for (const Joint& joint : skeleton.joints)
        names.emplace_back(joint.name);
    // A rig's controls are often named like its bones, but are outside the body's hierarchy. So a
    // joint in the hierarchy is preferred to a joint that only has a matching name.
    const auto isInBody = [&](std::size_t joint, HumanoidBone bone, BodySide side) {
        while (bone != HumanoidBone::Hips) {
            bone = parentBoneOf(bone);
            if (const auto above =
                    jointFor(bone, bone >= HumanoidBone::UpperArm ? side : BodySide::Middle))
                return isDescendantJoint(skeleton, joint, *above);
        }
        return std::ranges::count(skeleton.joints, joint, &Joint::parent) > 0;
    };
    for (int index = 0; index < boneCount; ++index) {
        const auto bone = static_cast<HumanoidBone>(index);
        for (const BodySide side : {BodySide::Middle, BodySide::Left, BodySide::Right}) {
            const std::vector<std::size_t> named =
                findJointsByStem(names, side, humanoidBoneStems()[index]);
            if (named.empty() || (bone >= HumanoidBone::UpperArm) == (side == BodySide::Middle))
                continue;
            const auto inBody = std::ranges::find_if(
                named, [&](std::size_t joint) { return isInBody(joint, bone, side); });
            joints_[static_cast<int>(side)][index] =
                inBody == named.end() ? named.front() : *inBody;
        }
    }

    // If no joint is named like a chest, use the neck's parent.
    const std::optional<std::size_t> neck = jointFor(HumanoidBone::Neck);
    if (neck && !jointFor(HumanoidBone::Chest) &&
        skeleton.joints[*neck].parent != jointFor(HumanoidBone::Spine))
        joints_[0][static_cast<int>(HumanoidBone::Chest)] = skeleton.joints[*neck].parent;

    const MutablePose rest(skeleton, skeleton.restPose());
    const auto between = [&](std::optional<std::size_t> from, std::optional<std::size_t> to) {
        return from && to ? rest.positionOf(*to) - rest.positionOf(*from) : glm::dvec3(0);
    };
    const std::optional<std::size_t> head = jointFor(HumanoidBone::Head);
    const glm::dvec3 trunk =
        between(jointFor(HumanoidBone::Hips),
                head && (!neck || isDescendantJoint(skeleton, *head, *neck)) ? head : neck);
    const glm::dvec3 across = between(jointFor(HumanoidBone::Thigh, BodySide::Left),
                                      jointFor(HumanoidBone::Thigh, BodySide::Right));
    const glm::dvec3 up = nearestAxis(trunk);
    const glm::dvec3 right = nearestAxis(across);
    if (glm::length(trunk) * glm::length(across) > 0 && glm::dot(up, right) == 0)
        restOrientation_ = glm::quat_cast(glm::dmat3(right, up, glm::cross(right, up)));

    const double thigh = glm::length(between(jointFor(HumanoidBone::Thigh, BodySide::Left),
                                             jointFor(HumanoidBone::Shin, BodySide::Left)));
    const double shin = glm::length(between(jointFor(HumanoidBone::Shin, BodySide::Left),
                                            jointFor(HumanoidBone::Foot, BodySide::Left)));
    if (thigh * shin > 0)
        legLength_ = thigh + shin;
}

UprightTransform uprightTransformOf(const Skeleton& skeleton) {
    constexpr double humanLegLength = 0.845;
    constexpr double humanSize = 1.6;
    const HumanoidMap humanoid(skeleton);
    const double size = skeleton.extent();
    const double toHumanScale =
        humanoid.legLength() ? humanLegLength / *humanoid.legLength() : humanSize / size;

    // By glTF's convention, a model faces +Z.
    const glm::dvec3 degrees =
        humanoid.restOrientation()
            ? geometry::toEulerDegrees(glm::conjugate(*humanoid.restOrientation()))
            : glm::dvec3(0, 180, 0);
    return {size > 0.2 && size < 10 ? 1 : std::clamp(toHumanScale, 1e-6, 1e6),
            glm::round(degrees) + 0.0};
}

glm::dvec3 nearestAxis(const glm::dvec3& vector) {
    int longest = 0;
    for (const int axis : {1, 2})
        longest = std::abs(vector[axis]) > std::abs(vector[longest]) ? axis : longest;
    return glm::dmat3(vector[longest] < 0 ? -1 : 1)[longest];
}

} // namespace ember::rigs
