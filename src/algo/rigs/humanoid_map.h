#pragma once

#include "algo/rigs/skeleton.h"

#include <array>

namespace ember::rigs {

/// The side of the body that a joint or marker is on.
enum class BodySide { Middle, Left, Right };

/// Splits at every non-letter, and before each capital that starts a word. The words are in lower
/// case, and some may be empty.
std::vector<std::string> splitIntoWords(std::string_view name);

/// A joint or marker name split into a side and a stem. For example, "mixamorig:LeftUpLeg" is
/// "upleg" on the left.
struct ParsedJointName {
    explicit ParsedJointName(std::string_view name);

    BodySide side = BodySide::Middle;
    std::string stem; ///< In lower case, without numbers or punctuation.
};

/// The standard bones of a humanoid. Bones from `UpperArm` onwards come in left and right pairs.
enum class HumanoidBone {
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    UpperArm,
    Forearm,
    Hand,
    Thigh,
    Shin,
    Foot,
    Toe
};

/// Maps humanoid bones to a skeleton's joints, guessing from the joints' names.
class HumanoidMap {
public:
    static constexpr int boneCount = static_cast<int>(HumanoidBone::Toe) + 1;

    explicit HumanoidMap(const Skeleton& skeleton);

    std::optional<std::size_t> jointFor(HumanoidBone bone, BodySide side = BodySide::Middle) const {
        return joints_[static_cast<int>(side)][static_cast<int>(bone)];
    }

    /// The rotation from a body with +Y up and facing −Z to this skeleton's rest pose, snapped to
    /// the nearest axes. Nothing unless the skeleton has hips, a head or a neck, and two thighs.
    const std::optional<glm::dquat>& restOrientation() const { return restOrientation_; }

    /// The length of the thigh plus the shin. Nothing if the skeleton lacks those bones.
    std::optional<double> legLength() const { return legLength_; }

private:
    std::array<std::array<std::optional<std::size_t>, boneCount>, 3> joints_{};
    std::optional<glm::dquat> restOrientation_;
    std::optional<double> legLength_;
};

/// A scale and a rotation that correct an imported skeleton's units and axes.
struct UprightTransform {
    double scale = 1;
    glm::dvec3 eulerDegrees{0};
};

/// The transform that stands a skeleton along +Y, facing −Z. A skeleton whose size is unlikely to
/// be in metres is scaled to human size.
UprightTransform uprightTransformOf(const Skeleton& skeleton);

/// The positive or negative coordinate axis that is nearest to `vector`.
glm::dvec3 nearestAxis(const glm::dvec3& vector);

} // namespace ember::rigs
