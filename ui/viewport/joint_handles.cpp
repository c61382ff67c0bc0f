#include "ui/viewport/joint_handles.h"

#include "authoring/tools.h"
#include "kinds/all_authoring.h"
#include "ui/viewport/gizmo_tool.h"

namespace ember::ui {
namespace {

PropertyAssignment roundedAssignment(const model::Object& object, const std::string& path,
                                     const model::Value& value) {
    const model::PropertyPath propertyPath = *model::PropertyPath::find(object.kind(), path);
    const bool isVector = propertyPath.property().type == model::ValueType::Vector;
    return {object.id, propertyPath,
            isVector ? roundChangedComponents(glm::dvec3(0), value.as<glm::dvec3>()) : value};
}

class JointTool : public GizmoTool {
public:
    JointTool(Session& session, PointHandle joint, const GizmoDrag& drag)
        : GizmoTool(session, drag, QObject::tr("Pose")), joint_(std::move(joint)) {}

private:
    void preview(GizmoDrag& drag, QPointF point, bool snap) override {
        if (drag.mode() == GizmoMode::Rotate)
            joint_.previewRotation(geometry::fromRotationVector(drag.rotationTo(point, snap)));
        else if (const std::optional<glm::dvec3> offset = drag.translationTo(point, snap))
            joint_.preview(*offset, {});
    }

    PointHandle joint_;
};

} // namespace

std::vector<PointHandle> jointHandles(Session& session, const Projector& projector,
                                      bool rotatesBone) {
    constexpr double minSkeletonPixels = 110;
    const sim::FrameObject* frameObject =
        session.selection().empty() ? nullptr : session.frame().find(session.selection().back());
    if (!frameObject || frameObject->skeletons.size() != 1)
        return {};
    const auto instance =
        std::make_shared<const sim::SkeletonInstance>(frameObject->skeletons.front());
    const rigs::Skeleton& skeleton = instance->rig->skeleton;
    if (session.selectedJoints().empty() &&
        skeleton.extent() * glm::length(instance->world[0]) <
            minSkeletonPixels * projector.metresPerPixel(frameObject->pose.position()))
        return {};

    const model::DocumentPtr posed = session.posedDocument();
    const std::vector<glm::dmat4> matrices = instance->jointMatrices();
    std::vector<PointHandle> handles;
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        const glm::dvec3 jointPosition = matrices[i][3];
        const auto preview = [=, &session, id = frameObject->id](
                                 const glm::dvec3& offset, std::optional<glm::dquat> rotation) {
            session.previewValues([&](model::Document& document) {
                std::vector<PropertyAssignment> assignments;
                document.modify(id, [&](model::Object& object) {
                    for (const auto& [path, value] :
                         kinds::toolOf<authoring::SkeletonEditor>(object)->dragJoint(
                             {*posed, posed->at(id), session.time()},
                             {*instance, i, jointPosition + offset, rotatesBone, rotation}, object))
                        assignments.push_back(roundedAssignment(object, path, value));
                });
                return assignments;
            });
        };
        const std::optional<std::size_t> parent = skeleton.joints[i].parent;
        handles.push_back(
            {PointHandle::Type::Joint, jointPosition,
             parent ? std::optional<glm::dvec3>(matrices[*parent][3]) : std::nullopt,
             [=](const glm::dvec3& offset, Qt::KeyboardModifiers) { preview(offset, {}); },
             std::nullopt, skeleton.joints[i].name,
             [=](const glm::dquat& rotation) { preview(glm::dvec3(0), rotation); },
             rigs::JointPose::fromMatrix(matrices[i]).rotation,
             std::ranges::count(session.selectedJoints(), skeleton.joints[i].name) > 0});
    }
    return handles;
}

std::unique_ptr<DragTool> makeJointTool(Session& session, const PointHandle& joint,
                                        const GizmoDrag& drag) {
    return std::make_unique<JointTool>(session, joint, drag);
}

} // namespace ember::ui
