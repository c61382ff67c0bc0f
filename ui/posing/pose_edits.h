#pragma once

#include "ui/session/session.h"

namespace ember::ui {

/// The active object, if it can be posed, with its joints.
class PosedObject {
public:
    static std::optional<PosedObject> of(Session& session);

    const authoring::PoseEditor& editor() const { return *editor_; }
    const model::Object& object() const { return document_->at(id_); }
    const rigs::RigPtr& rig() const { return rig_; }
    sim::EvalContext context() const { return {*document_, object(), time_}; }
    authoring::JointNames allJoints() const { return rig_->skeleton.names(); }

    /// The pose of every joint, as it was when this was made.
    rigs::KeyedPose wholePose() const { return editor_->readPose(context(), allJoints()); }

    /// Previews a blend from that pose towards `pose`.
    void preview(const rigs::KeyedPose& pose, double amount = 1) const;
    void apply(const QString& label, const rigs::KeyedPose& pose) const;

    void insertKeys(const authoring::JointNames& joints) const;
    void removeKeys(const authoring::JointNames& joints) const;

    /// With auto-key, the frame before is keyed too, so that the switch is instant.
    void switchIk(const std::string& joint) const;

    void editSavedPoses(const QString& label,
                        const std::function<void(std::vector<rigs::KeyedPose>&)>& change) const;

private:
    explicit PosedObject(Session& session)
        : session_(&session), document_(session.snapshot()), id_(session.focus().object),
          time_(session.time()) {}

    std::vector<Session::PropertyRef> propertiesOf(const authoring::JointNames& joints,
                                                   model::Document& document) const;
    std::vector<PropertyAssignment> toAssignments(const authoring::ValuesByPath& values) const;

    Session* session_;
    model::DocumentPtr document_;
    model::ObjectId id_;
    Ticks time_;
    const authoring::PoseEditor* editor_ = nullptr;
    rigs::RigPtr rig_;
};

/// Null unless the object can be posed.
rigs::RigPtr posableRigOf(const model::Document& document, const model::Object& object);

} // namespace ember::ui
