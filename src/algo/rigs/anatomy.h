#pragma once

#include "algo/rigs/skeleton.h"

#include <array>

namespace ember {

enum class Side { Middle, Left, Right };

/// A joint's or a marker's name, taken apart: "mixamorig:LeftUpLeg" is "upleg" on the left.
struct BodyName {
    explicit BodyName(std::string_view name);

    Side side = Side::Middle;
    std::string stem; ///< In lower case, without numbers or punctuation.
};

/// What a joint is for in a body. Those from `UpperArm` on come in pairs.
enum class Role { Hips, Spine, Chest, Neck, Head, UpperArm, Forearm, Hand, Thigh, Shin, Foot, Toe };

/// Which joint of a skeleton plays which role, guessed from the names.
class Anatomy {
public:
    static constexpr int roleCount = static_cast<int>(Role::Toe) + 1;

    explicit Anatomy(const Skeleton& skeleton);

    std::optional<std::size_t> jointFor(Role role, Side side = Side::Middle) const {
        return joints_[static_cast<int>(side)][static_cast<int>(role)];
    }

    /// Turns a body that stands along +Y and faces −Z to stand as this one does at rest, to the
    /// nearest axes. Nothing unless it has hips, a head or a neck, and two thighs.
    const std::optional<glm::dquat>& stance() const { return stance_; }

    /// From the hip to the ankle, along the bones; nothing if it lacks them.
    std::optional<double> legLength() const { return legLength_; }

private:
    std::array<std::array<std::optional<std::size_t>, roleCount>, 3> joints_{};
    std::optional<glm::dquat> stance_;
    std::optional<double> legLength_;
};

struct Placement {
    double scale = 1;
    glm::dvec3 degrees{0};
};

/// What stands a skeleton along +Y, facing −Z. One whose size is not likely to be in metres is
/// given a person's.
Placement uprightPlacementOf(const Skeleton& skeleton);

/// The axis, or its opposite, that a vector is nearest to.
glm::dvec3 nearestAxis(const glm::dvec3& vector);

} // namespace ember
