#include "ui/posing/pose_edits.h"

#include "kinds/all_authoring.h"

namespace ember::ui {

rigs::RigPtr posableRigOf(const model::Document& document, const model::Object& object) {
    const auto* editor = kinds::toolOf<authoring::PoseEditor>(object);
    return editor ? editor->rigOf(document, object) : nullptr;
}

std::optional<PosedObject> PosedObject::of(Session& session) {
    PosedObject posed(session);
    posed.editor_ = kinds::toolOf<authoring::PoseEditor>(posed.object());
    posed.rig_ = posableRigOf(*posed.document_, posed.object());
    return posed.rig_ ? std::optional(posed) : std::nullopt;
}

void PosedObject::preview(const rigs::KeyedPose& pose, double amount) const {
    session_->previewValues([&](model::Document& document) {
        authoring::ValuesByPath values;
        document.modify(id_, [&](model::Object& edited) {
            values = editor_->applyPose(context(), pose, amount, edited);
        });
        return toAssignments(values);
    });
}

void PosedObject::apply(const QString& label, const rigs::KeyedPose& pose) const {
    preview(pose);
    session_->commit(label);
}

void PosedObject::insertKeys(const authoring::JointNames& joints) const {
    session_->insertKeys([&](model::Document& document) { return propertiesOf(joints, document); });
}

void PosedObject::removeKeys(const authoring::JointNames& joints) const {
    model::Document scratch = *document_;
    session_->removeKeys(propertiesOf(joints, scratch));
}

void PosedObject::switchIk(const std::string& joint) const {
    const sim::FrameObject* shown = session_->frame().find(id_);
    if (!shown || shown->skeletons.empty())
        return;
    const model::DocumentPtr posed = session_->posedDocument();
    model::Object edited = object();
    const Result<authoring::ValuesByPath> values =
        editor_->switchIk({*posed, posed->at(id_), time_}, shown->skeletons.front(), joint, edited);
    if (!values) {
        Q_EMIT session_->statusMessage(
            QObject::tr("Not changed: %1.").arg(QString::fromStdString(values.error().message)));
        return;
    }

    const Rate frames = document_->settings().frameRate();
    const Ticks before = frames.timeOf(frames.indexAt(time_ - 1));
    session_->previewValues([&](model::Document& document) {
        std::vector<PropertyAssignment> assignments = toAssignments(*values);
        document.modify(id_, [&](model::Object& object) {
            object.settings = edited.settings;
            for (const PropertyAssignment& assignment : assignments) {
                if (session_->autoKey() && before >= 0)
                    model::insertKeys(object, assignment.propertyPath, before);
            }
        });
        return assignments;
    });
    session_->commit(QObject::tr("Switch FK and IK"));
}

void PosedObject::editSavedPoses(
    const QString& label, const std::function<void(std::vector<rigs::KeyedPose>&)>& change) const {
    std::vector<rigs::KeyedPose> poses = editor_->savedPoses(object());
    change(poses);
    session_->edit(label, [&](model::Document& document) {
        document.modify(id_, [&](model::Object& edited) { editor_->setSavedPoses(edited, poses); });
    });
}

std::vector<Session::PropertyRef> PosedObject::propertiesOf(const authoring::JointNames& joints,
                                                            model::Document& document) const {
    std::vector<Session::PropertyRef> properties;
    document.modify(id_, [&](model::Object& edited) {
        for (const std::string& path : editor_->jointProperties(joints, edited))
            properties.push_back({id_, *model::PropertyPath::find(edited.kind(), path)});
    });
    return properties;
}

std::vector<PropertyAssignment>
PosedObject::toAssignments(const authoring::ValuesByPath& values) const {
    std::vector<PropertyAssignment> assignments;
    for (const auto& [path, value] : values)
        assignments.push_back({id_, *model::PropertyPath::find(object().kind(), path), value});
    return assignments;
}

} // namespace ember::ui
