#pragma once

#include "authoring/pose_editor.h"

namespace ember::characters {

/// Poses a character through its `pose` and `reaches` lists. An IK target that follows an object is
/// not part of a pose.
class CharacterPosing : public authoring::PoseEditor {
public:
    rigs::RigPtr rigOf(const model::Document& document, const model::Object& object) const override;
    std::vector<std::string> jointProperties(const authoring::JointNames& joints,
                                             model::Object& edited) const override;
    rigs::KeyedPose readPose(const sim::EvalContext& context,
                             const authoring::JointNames& joints) const override;
    rigs::KeyedPose mirrored(const sim::EvalContext& context,
                             const rigs::KeyedPose& pose) const override;
    authoring::ValuesByPath applyPose(const sim::EvalContext& context, const rigs::KeyedPose& pose,
                                      double amount, model::Object& edited) const override;
    Result<authoring::ValuesByPath> switchIk(const sim::EvalContext& context,
                                             const sim::SkeletonInstance& shown,
                                             const std::string& joint,
                                             model::Object& edited) const override;
    const std::vector<rigs::KeyedPose>& savedPoses(const model::Object& object) const override;
    void setSavedPoses(model::Object& object, std::vector<rigs::KeyedPose> poses) const override;
    geometry::Mesh previewOf(const sim::EvalContext& context,
                             const rigs::KeyedPose& pose) const override;
};

} // namespace ember::characters
