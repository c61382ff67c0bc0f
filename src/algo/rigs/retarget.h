#pragma once

#include "algo/rigs/humanoid_map.h"

namespace ember::rigs {

/// For each joint of the target skeleton, the source joint that drives it, if any.
using JointMap = std::vector<std::optional<std::size_t>>;

/// Matches joints that are the same humanoid bone, and otherwise joints with equal names.
JointMap guessJointMap(const Skeleton& source, const Skeleton& target);

/// Transfers poses between skeletons that may differ in axes, units, proportions and rest pose.
/// Limbs point in the same directions as the source's, and the hips' translation is scaled by the
/// ratio of the leg lengths. Both skeletons must outlive the retargeter.
class Retargeter {
public:
    Retargeter(const Skeleton& source, const Skeleton& target, JointMap map);

    /// Sets the mapped joints of `target`, and leaves the others unchanged.
    void apply(const SkeletonPose& source, SkeletonPose& target) const;

private:
    const Skeleton* source_;
    const Skeleton* target_;
    JointMap map_;
    glm::dquat sourceToTarget_ =
        geometry::identityRotation; ///< From the source's model space to the target's.
    double scale_ = 1;
    std::vector<glm::dquat> offsets_; ///< From each joint's axes to those of its source.
    std::optional<std::size_t> root_;
    /// The root is moved so that the mean position of these joints matches that of their sources.
    std::vector<std::size_t> anchors_;
};

} // namespace ember::rigs
