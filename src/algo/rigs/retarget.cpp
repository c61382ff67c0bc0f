#include "algo/rigs/retarget.h"

#include "core/text.h"

#include <algorithm>

namespace ember::rigs {

JointMap guessJointMap(const Skeleton& source, const Skeleton& target) {
    JointMap map(target.joints.size());
    for (std::size_t i = 0; i < map.size(); ++i)
        map[i] = source.find(target.joints[i].name);

    const HumanoidMap from(source);
    const HumanoidMap to(target);
    for (int role = 0; role < HumanoidMap::boneCount; ++role) {
        for (const BodySide side : {BodySide::Middle, BodySide::Left, BodySide::Right}) {
            const auto targetJoint = to.jointFor(static_cast<HumanoidBone>(role), side);
            const auto sourceJoint = from.jointFor(static_cast<HumanoidBone>(role), side);
            if (targetJoint && sourceJoint)
                map[*targetJoint] = sourceJoint;
        }
    }
    return map;
}

Retargeter::Retargeter(const Skeleton& source, const Skeleton& target, JointMap map)
    : source_(&source), target_(&target), map_(std::move(map)) {
    const HumanoidMap from(source);
    const HumanoidMap to(target);
    if (from.restOrientation() && to.restOrientation())
        sourceToTarget_ = *to.restOrientation() * glm::conjugate(*from.restOrientation());
    scale_ = from.legLength() && to.legLength() ? *to.legLength() / *from.legLength()
                                                : target.extent() / source.extent();

    // First align the target's limbs with the source's rest pose, such as an A-pose to a T-pose.
    const MutablePose sourcePose(source, source.restPose());
    MutablePose targetPose(target, target.restPose());
    for (const BodySide side : {BodySide::Left, BodySide::Right}) {
        for (const HumanoidBone role : {HumanoidBone::UpperArm, HumanoidBone::Forearm,
                                        HumanoidBone::Thigh, HumanoidBone::Shin}) {
            const auto joint = to.jointFor(role, side);
            const auto next =
                to.jointFor(static_cast<HumanoidBone>(static_cast<int>(role) + 1), side);
            if (!joint || !next || !map_[*joint] || !map_[*next])
                continue;
            const glm::dvec3 bone =
                sourcePose.positionOf(*map_[*next]) - sourcePose.positionOf(*map_[*joint]);
            targetPose.rotate(*joint, geometry::fromToRotation(targetPose.positionOf(*next) -
                                                                   targetPose.positionOf(*joint),
                                                               sourceToTarget_ * bone));
        }
        if (const auto thigh = to.jointFor(HumanoidBone::Thigh, side); thigh && map_[*thigh])
            anchors_.push_back(*thigh);
    }

    offsets_.resize(map_.size(), geometry::identityRotation);
    for (std::size_t i = map_.size(); i-- > 0;) {
        if (!map_[i])
            continue;
        offsets_[i] = glm::conjugate(sourceToTarget_ * sourcePose.rotationOf(*map_[i])) *
                      targetPose.rotationOf(i);
        root_ = i;
    }
    if (root_ && anchors_.size() < 2)
        anchors_ = {*root_};
}

void Retargeter::apply(const SkeletonPose& source, SkeletonPose& target) const {
    const MutablePose sourcePose(*source_, source);
    MutablePose targetPose(*target_, std::move(target));
    for (std::size_t i = 0; i < map_.size(); ++i) {
        if (map_[i])
            targetPose.setRotation(i,
                                   sourceToTarget_ * sourcePose.rotationOf(*map_[i]) * offsets_[i]);
    }

    glm::dvec3 rootOffset(0);
    for (const std::size_t anchor : anchors_)
        rootOffset += sourceToTarget_ * sourcePose.positionOf(*map_[anchor]) * scale_ -
                      targetPose.positionOf(anchor);
    if (root_)
        targetPose.translate(*root_, rootOffset / static_cast<double>(anchors_.size()));
    target = targetPose.pose();
}

} // namespace ember::rigs
