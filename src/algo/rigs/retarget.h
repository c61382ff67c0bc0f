#pragma once

#include "algo/rigs/anatomy.h"

namespace ember {

/// For each joint of one skeleton, the joint of another that moves it.
using JointMap = std::vector<std::optional<std::size_t>>;

/// By the joints' roles, and then by equal names.
JointMap guessJointMap(const Skeleton& source, const Skeleton& target);

/// Carries postures from one skeleton to another, whatever their axes, units, proportions and rest
/// poses. Limbs point as the source's do, and the hips' travel is scaled by the length of the legs.
/// The skeletons must outlive it.
class Retargeter {
public:
    Retargeter(const Skeleton& source, const Skeleton& target, JointMap map);

    /// Sets the joints that are mapped, and leaves the rest.
    void apply(const Posture& source, Posture& target) const;

private:
    const Skeleton* source_;
    const Skeleton* target_;
    JointMap map_;
    glm::dquat frame_ = noRotation; ///< From the source's space to the target's.
    double scale_ = 1;
    std::vector<glm::dquat> offsets_; ///< From each joint's axes to those of its source.
    std::optional<std::size_t> root_;
    std::vector<std::size_t> anchors_; ///< The joints whose mean is put where their sources' is.
};

} // namespace ember
