#include "authoring/tools.h"
#include "kinds/all_authoring.h"
#include "model/object_edits.h"
#include "ui/viewport/joint_handles.h"
#include "ui/viewport/transform_tool.h"
#include "ui/viewport/viewport.h"

#include <QMenu>

namespace ember::ui {

void Viewport::addTransformCommands(CommandRegistry& commands) {
    setAccessibleName(tr("Viewport"));
    const auto addTool = [&](const QString& text, const QString& shortcut, const QString& icon,
                             GizmoMode mode) {
        commands.add("View", {.text = text,
                              .shortcuts = {shortcut},
                              .run =
                                  [=, this] {
                                      gizmoMode_ = mode;
                                      overlay_->update();
                                  },
                              .icon = icon,
                              .checked = [=, this] { return gizmoMode_ == mode; }});
    };
    addTool(tr("Move"), "W", "move", GizmoMode::Move);
    addTool(tr("Rotate"), "E", "rotate", GizmoMode::Rotate);
    addTool(tr("Scale"), "R", "scale", GizmoMode::Scale);

    const auto addOption = [&](const QString& text, const QString& shortcut, const QString& icon,
                               bool* flag) {
        commands.add("View", {.text = text,
                              .shortcuts = {shortcut},
                              .run =
                                  [=, this] {
                                      *flag = !*flag;
                                      overlay_->update();
                                  },
                              .icon = icon,
                              .checked = [flag] { return *flag; }});
    };
    addOption(tr("Local axes"), ",", "local-axes", &usesLocalAxes_);
    addOption(tr("Shared pivot"), ".", "shared-pivot", &sharesPivot_);
    commands.menu("View").addSeparator();

    const auto addGrab = [&](const QString& text, const QStringList& shortcuts, GizmoMode mode) {
        commands.add("Edit/Transform", {.text = text,
                                        .shortcuts = shortcuts,
                                        .run = [=, this] { startGrab(mode); },
                                        .enabled = [this] { return !session_.selection().empty(); },
                                        .scope = this});
    };
    addGrab(tr("Grab"), {"G", "Shift+W"}, GizmoMode::Move);
    addGrab(tr("Rotate with the mouse"), {"Shift+E"}, GizmoMode::Rotate);
    addGrab(tr("Scale with the mouse"), {"S", "Shift+R"}, GizmoMode::Scale);
    commands.add("Edit", {.text = tr("Edit text"),
                          .shortcuts = {},
                          .run = [this] { textEditor_->begin(session_.focus().object); },
                          .icon = "text",
                          .enabled =
                              [this] {
                                  return kinds::toolOf<authoring::TextEditor>(
                                             session_.document().at(session_.focus().object)) !=
                                         nullptr;
                              }});
}

std::optional<Gizmo> Viewport::gizmo() const {
    return showsOverlays_ && !textEditor_->isActive() ? gizmoFor(gizmoMode_) : std::nullopt;
}

std::optional<Gizmo> Viewport::gizmoFor(GizmoMode mode) const {
    const sim::FrameObject* frameObject = evaluator_.frame().find(session_.focus().object);
    if (session_.selection().empty() ||
        (isActiveObject2d() && (!showsCameraFrame() || !frameObject ||
                                session_.annotations().guideOf(frameObject->id).empty())))
        return std::nullopt;
    if (const std::optional<PointHandle> joint = selectedJoint(); joint && mode != GizmoMode::Scale)
        return Gizmo(mode, projector(), joint->position, joint->orientation, usesLocalAxes_);

    const model::DocumentPtr posed = session_.posedDocument();
    const model::Object& active = posed->at(session_.selection().back());
    const model::ObjectIds pivoted = sharesPivot_
                                         ? model::topmostObjects(*posed, session_.selection())
                                         : model::ObjectIds{active.id};
    glm::dvec3 pivot(0);
    for (const model::ObjectId& id : pivoted)
        pivot += sim::worldPivot(*posed, posed->at(id), session_.time()) /
                 static_cast<double>(pivoted.size());
    return Gizmo(mode, activeProjector(), pivot,
                 sim::rigidPose(*posed, active, session_.time()).orientation, usesLocalAxes_);
}

std::optional<PointHandle> Viewport::selectedJoint() const {
    if (session_.selectedJoints().empty())
        return std::nullopt;
    const std::vector<PointHandle> joints = jointHandles(session_, projector(), false);
    const auto found =
        std::ranges::find(joints, session_.selectedJoints().back(), &PointHandle::name);
    return found == joints.end() ? std::nullopt : std::optional(*found);
}

std::unique_ptr<DragTool> Viewport::makeGizmoTool(const Gizmo& gizmo, const Gizmo::Handle& handle,
                                                  QPointF from) {
    const GizmoDrag drag(activeProjector(), gizmo, handle, from);
    const std::optional<PointHandle> joint =
        gizmo.mode() == GizmoMode::Scale ? std::nullopt : selectedJoint();
    return joint ? makeJointTool(session_, *joint, drag)
                 : std::make_unique<TransformTool>(session_, drag, sharesPivot_);
}

void Viewport::startGrab(GizmoMode mode) {
    const std::optional<Gizmo> hidden = gizmoFor(mode);
    if (!hidden)
        return;
    isGrabbing_ = true;
    tools_.startImmediately(makeGizmoTool(*hidden, hidden->viewHandle(), mouse_), mouse_);
    tools_.endOnClickOutside(*this);
}

} // namespace ember::ui
