#pragma once

#include "algo/rigs/keyed_pose.h"
#include "authoring/operation.h"
#include "sim/eval_context.h"
#include "sim/frame.h"

namespace ember::authoring {

using JointNames = std::vector<std::string>;

/// An optional interface of an `Authoring`, for an object that is posed joint by joint. A function
/// that takes `edited` adds any list entries that it needs to that, and returns the values to set.
class PoseEditor {
public:
    virtual ~PoseEditor() = default;

    /// Null if the object has no single skeleton to pose.
    virtual rigs::RigPtr rigOf(const model::Document& document,
                               const model::Object& object) const = 0;

    /// The paths of the properties that hold the joints' pose, for keying.
    virtual std::vector<std::string> jointProperties(const JointNames& joints,
                                                     model::Object& edited) const = 0;

    virtual rigs::KeyedPose readPose(const sim::EvalContext& context,
                                     const JointNames& joints) const = 0;
    virtual rigs::KeyedPose mirrored(const sim::EvalContext& context,
                                     const rigs::KeyedPose& pose) const = 0;

    /// Blends from the pose at the context's time towards `pose`.
    virtual ValuesByPath applyPose(const sim::EvalContext& context, const rigs::KeyedPose& pose,
                                   double amount, model::Object& edited) const = 0;

    /// Turns a joint's IK target on or off, and leaves the skeleton as `shown` has it.
    virtual Result<ValuesByPath> switchIk(const sim::EvalContext& context,
                                          const sim::SkeletonInstance& shown,
                                          const std::string& joint,
                                          model::Object& edited) const = 0;

    virtual const std::vector<rigs::KeyedPose>& savedPoses(const model::Object& object) const = 0;
    virtual void setSavedPoses(model::Object& object, std::vector<rigs::KeyedPose> poses) const = 0;

    /// The skin in that pose alone, in the object's space, facing −Z.
    virtual geometry::Mesh previewOf(const sim::EvalContext& context,
                                     const rigs::KeyedPose& pose) const = 0;
};

} // namespace ember::authoring
