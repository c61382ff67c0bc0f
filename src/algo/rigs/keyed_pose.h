#pragma once

#include "algo/rigs/skeleton.h"

namespace ember::rigs {

/// The values that an animator sets on some joints, on top of their clips.
struct KeyedPose {
    struct Joint {
        std::string name;
        glm::dvec3 rotation{0}; ///< Euler degrees about the joint's own axes.
        glm::dvec3 offset{0};   ///< Along its parent's axes.
        double ikWeight = 0;
        glm::dvec3 ikPoint{0}; ///< In the character's space.

        bool operator==(const Joint&) const = default;
    };

    std::string name;
    std::vector<Joint> joints{};

    bool operator==(const KeyedPose&) const = default;
};

/// For each joint, the same joint on the body's other side, going by their names. A joint in the
/// middle is its own, as is one that has no counterpart.
std::vector<std::size_t> findMirrorJoints(const Skeleton& skeleton);

/// Gives each joint's values to its counterpart, reflected. Joints that the skeleton lacks are left
/// out.
KeyedPose mirrorPose(const KeyedPose& pose, const Skeleton& skeleton,
                     const glm::dmat4& rigToObject);

/// `amount` is 0 for `from` and 1 for `to`, and may go outside that range.
KeyedPose::Joint blendJoints(const KeyedPose::Joint& from, const KeyedPose::Joint& to,
                             double amount);

} // namespace ember::rigs
