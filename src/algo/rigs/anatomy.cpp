#include "algo/rigs/anatomy.h"

#include "core/text.h"

#include <algorithm>

namespace ember {
namespace {

/// The name stems of each humanoid bone, the likeliest first.
const std::array<std::vector<std::string>, Anatomy::roleCount>& roleStems() {
    static const std::array<std::vector<std::string>, Anatomy::roleCount> stems{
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

bool isCapital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool isSmall(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// Splits at every non-letter, and before each capital that starts a word.
std::vector<std::string> wordsIn(std::string_view name) {
    std::vector<std::string> words{""};
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool startsWord =
            isCapital(name[i]) &&
            ((i > 0 && isSmall(name[i - 1])) || (i + 1 < name.size() && isSmall(name[i + 1])));
        const bool isLetter = isCapital(name[i]) || isSmall(name[i]);
        if (startsWord || !isLetter)
            words.emplace_back();
        if (isLetter)
            words.back() += lowercase(name.substr(i, 1));
    }
    return words;
}

bool isUnder(const Skeleton& skeleton, std::size_t joint, std::size_t ancestor) {
    std::optional<std::size_t> above = skeleton.joints[joint].parent;
    while (above && above != ancestor)
        above = skeleton.joints[*above].parent;
    return above.has_value();
}

/// The joints on `side` whose names have one of the stems, the likeliest first.
std::vector<std::size_t> jointsNamed(const std::vector<BodyName>& names, Side side,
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
Role roleAbove(Role role) {
    return role == Role::UpperArm || role == Role::Thigh
               ? Role::Hips
               : static_cast<Role>(static_cast<int>(role) - 1);
}

} // namespace

BodyName::BodyName(std::string_view name) {
    for (const std::string& word : wordsIn(name.substr(name.find_last_of(":|") + 1))) {
        if (word == "l" || word == "left")
            side = Side::Left;
        else if (word == "r" || word == "right")
            side = Side::Right;
        else if (word != "b" && word != "bip" && word != "def" && word != "mixamorig")
            stem += word;
    }
}

Anatomy::Anatomy(const Skeleton& skeleton) {
    std::vector<BodyName> names;
    names.reserve(skeleton.joints.size());
    for (const Joint& joint : skeleton.joints)
        names.emplace_back(joint.name);
    // A rig's controls are often named like its bones, but are outside the body's hierarchy. So a
    // joint in the hierarchy is preferred to a joint that only has a matching name.
    const auto isInBody = [&](std::size_t joint, Role role, Side side) {
        while (role != Role::Hips) {
            role = roleAbove(role);
            if (const auto above = jointFor(role, role >= Role::UpperArm ? side : Side::Middle))
                return isUnder(skeleton, joint, *above);
        }
        return std::ranges::count(skeleton.joints, joint, &Joint::parent) > 0;
    };
    for (int index = 0; index < roleCount; ++index) {
        const auto role = static_cast<Role>(index);
        for (const Side side : {Side::Middle, Side::Left, Side::Right}) {
            const std::vector<std::size_t> named = jointsNamed(names, side, roleStems()[index]);
            if (named.empty() || (role >= Role::UpperArm) == (side == Side::Middle))
                continue;
            const auto inBody = std::ranges::find_if(
                named, [&](std::size_t joint) { return isInBody(joint, role, side); });
            joints_[static_cast<int>(side)][index] =
                inBody == named.end() ? named.front() : *inBody;
        }
    }

    // If no joint is named like a chest, use the neck's parent.
    const std::optional<std::size_t> neck = jointFor(Role::Neck);
    if (neck && !jointFor(Role::Chest) && skeleton.joints[*neck].parent != jointFor(Role::Spine))
        joints_[0][static_cast<int>(Role::Chest)] = skeleton.joints[*neck].parent;

    const Poser rest(skeleton, skeleton.rest());
    const auto between = [&](std::optional<std::size_t> from, std::optional<std::size_t> to) {
        return from && to ? rest.positionOf(*to) - rest.positionOf(*from) : glm::dvec3(0);
    };
    const std::optional<std::size_t> head = jointFor(Role::Head);
    const glm::dvec3 trunk = between(
        jointFor(Role::Hips), head && (!neck || isUnder(skeleton, *head, *neck)) ? head : neck);
    const glm::dvec3 across =
        between(jointFor(Role::Thigh, Side::Left), jointFor(Role::Thigh, Side::Right));
    const glm::dvec3 up = nearestAxis(trunk);
    const glm::dvec3 right = nearestAxis(across);
    if (glm::length(trunk) * glm::length(across) > 0 && glm::dot(up, right) == 0)
        stance_ = glm::quat_cast(glm::dmat3(right, up, glm::cross(right, up)));

    const double thigh =
        glm::length(between(jointFor(Role::Thigh, Side::Left), jointFor(Role::Shin, Side::Left)));
    const double shin =
        glm::length(between(jointFor(Role::Shin, Side::Left), jointFor(Role::Foot, Side::Left)));
    if (thigh * shin > 0)
        legLength_ = thigh + shin;
}

Placement uprightPlacementOf(const Skeleton& skeleton) {
    constexpr double personsLeg = 0.845;
    constexpr double personsSize = 1.6;
    const Anatomy anatomy(skeleton);
    const double size = skeleton.size();
    const double toPerson =
        anatomy.legLength() ? personsLeg / *anatomy.legLength() : personsSize / size;

    // By glTF's convention, a model faces +Z.
    const glm::dvec3 degrees = anatomy.stance() ? toEulerDegrees(glm::conjugate(*anatomy.stance()))
                                                : glm::dvec3(0, 180, 0);
    return {size > 0.2 && size < 10 ? 1 : std::clamp(toPerson, 1e-6, 1e6),
            glm::round(degrees) + 0.0};
}

glm::dvec3 nearestAxis(const glm::dvec3& vector) {
    int longest = 0;
    for (const int axis : {1, 2})
        longest = std::abs(vector[axis]) > std::abs(vector[longest]) ? axis : longest;
    return glm::dmat3(vector[longest] < 0 ? -1 : 1)[longest];
}

} // namespace ember
