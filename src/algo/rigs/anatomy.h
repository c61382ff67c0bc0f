#pragma once

#include "algo/rigs/skeleton.h"

#include <array>

namespace ember {

/// The side of the body that a joint or marker is on.
enum class Side { Middle, Left, Right };

/// A joint or marker name split into a side and a stem. For example, "mixamorig:LeftUpLeg" is
/// "upleg" on the left.
struct BodyName {
    explicit BodyName(std::string_view name);

    Side side = Side::Middle;
    std::string stem; ///< In lower case, without numbers or punctuation.
};

/// The standard bones of a humanoid. Bones from `UpperArm` onwards come in left and right pairs.
enum class Role { Hips, Spine, Chest, Neck, Head, UpperArm, Forearm, Hand, Thigh, Shin, Foot, Toe };

/// Maps humanoid bones to a skeleton's joints, guessing from the joints' names.
class Anatomy {
public:
    static constexpr int roleCount = static_cast<int>(Role::Toe) + 1;

    explicit Anatomy(const Skeleton& skeleton);

    std::optional<std::size_t> jointFor(Role role, Side side = Side::Middle) const {
        return joints_[static_cast<int>(side)][static_cast<int>(role)];
    }

    /// The rotation from a body with +Y up and facing −Z to this skeleton's rest pose, snapped to
    /// the nearest axes. Nothing unless the skeleton has hips, a head or a neck, and two thighs.
    const std::optional<glm::dquat>& stance() const { return stance_; }

    /// The length of the thigh plus the shin. Nothing if the skeleton lacks those bones.
    std::optional<double> legLength() const { return legLength_; }

private:
    std::array<std::array<std::optional<std::size_t>, roleCount>, 3> joints_{};
    std::optional<glm::dquat> stance_;
    std::optional<double> legLength_;
};

/// A scale and a rotation that correct an imported skeleton's units and axes.
struct Placement {
    double scale = 1;
    glm::dvec3 degrees{0};
};

/// The transform that stands a skeleton along +Y, facing −Z. A skeleton whose size is unlikely to
/// be in metres is scaled to human size.
Placement uprightPlacementOf(const Skeleton& skeleton);

/// The positive or negative coordinate axis that is nearest to `vector`.
glm::dvec3 nearestAxis(const glm::dvec3& vector);

} // namespace ember
