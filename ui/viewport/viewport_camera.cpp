#include "authoring/rotation_mode.h"
#include "kinds/all_kinds.h"
#include "model/object_edits.h"
#include "sim/camera_framing.h"
#include "ui/theme/theme.h"
#include "ui/viewport/navigate_tool.h"
#include "ui/viewport/viewport.h"

namespace ember::ui {

const model::ObjectId& Viewport::activeCamera() const {
    return session_.settings().cameraAt(evaluator_.frame().time);
}

std::optional<sim::View> Viewport::sceneCameraView() const {
    const sim::FrameObject* camera =
        looksThroughCamera_ ? evaluator_.frame().find(activeCamera()) : nullptr;
    return camera ? camera->view() : std::nullopt;
}

bool Viewport::showsCameraFrame() const {
    return sceneCameraView() || (activeCamera().empty() && evaluator_.frame().hasLayers());
}

QRectF Viewport::cameraFrameRect() const {
    const QSize available = size() - QSize(6 * theme::gap, 6 * theme::gap);
    const QSize outputSize(static_cast<int>(session_.settings().width),
                           static_cast<int>(session_.settings().height));
    const QSize fitted = outputSize.scaled(available, Qt::KeepAspectRatio).expandedTo({1, 1});
    return {QPointF(width() - fitted.width(), height() - fitted.height()) / 2, fitted};
}

Projector Viewport::projector() const {
    std::optional<sim::View> view = sceneCameraView();
    if (!view)
        return {orbitCamera_.view(), size()};

    // Widen the lens so that the camera's own field of view exactly fills the camera frame.
    const double widening = height() / cameraFrameRect().height();
    view->lens.fov =
        2 * glm::degrees(std::atan(std::tan(glm::radians(view->lens.fov / 2)) * widening));
    view->lens.height *= widening;
    return {*view, size()};
}

OrbitCamera& Viewport::orbitFromCamera() {
    orbitCamera_.matchView(
        sim::cameraView(*session_.posedDocument(), session_.time()).value_or(orbitCamera_.view()));
    return orbitCamera_;
}

std::unique_ptr<DragTool> Viewport::makeNavigateTool(const QMouseEvent& press) {
    if (!isCameraLocked())
        return std::make_unique<NavigateTool>(std::bind_front(&Viewport::editOrbitCamera, this),
                                              press, height());
    orbitFromCamera();
    const auto navigate = std::make_shared<NavigateTool>(
        [this]() -> OrbitCamera& { return orbitCamera_; }, press, height());
    return std::make_unique<EditDragTool>(
        session_, tr("Move the camera"), [=, this](QPointF point, Qt::KeyboardModifiers modifiers) {
            navigate->move(point, modifiers);
            previewCameraAtView();
        });
}

OrbitCamera& Viewport::editOrbitCamera() {
    if (const std::optional<sim::View> camera = sceneCameraView())
        orbitCamera_.matchView(*camera);
    if (std::exchange(looksThroughCamera_, false))
        Q_EMIT cameraViewChanged();
    redraw();
    return orbitCamera_;
}

void Viewport::toggleCameraView() {
    if (activeCamera().empty())
        Q_EMIT session_.statusMessage(tr("The scene has no camera, so renders frame all the "
                                         "content. Ctrl+Alt+0 adds one at this view."));
    else
        looksThroughCamera_ = !looksThroughCamera_;
    redraw();
}

void Viewport::toggleCameraLock() {
    locksCamera_ = !locksCamera_;
    if (locksCamera_ && activeCamera().empty())
        addCameraAtView();
    looksThroughCamera_ |= locksCamera_;
    redraw();
}

void Viewport::addCameraAtView() {
    const model::Kind& kind = *kinds::allKinds().findByRole(model::ObjectRole::Camera);
    const sim::View view = orbitCamera_.perspectiveView();
    model::ObjectTemplate camera = kind.templates.front();
    camera.position = glm::clamp(view.position, -model::maxPropertyValue, model::maxPropertyValue);
    camera.rotation = geometry::toEulerDegrees(view.orientation);
    session_.edit(tr("Add camera"), [&](model::Document& document) {
        const model::ObjectId id = model::addObject(document, kind, camera);
        document.modify(model::sceneId, [&](model::Object& scene) {
            scene.stored<model::SceneSettings>().camera = id;
        });
    });
}

void Viewport::moveCameraToView() {
    if (activeCamera().empty()) {
        addCameraAtView();
    } else if (!looksThroughCamera_) {
        previewCameraAtView();
        session_.commit(tr("Move the camera"));
    }
    looksThroughCamera_ = true;
    redraw();
}

void Viewport::previewCameraAtView() {
    const model::Object& camera =
        session_.document().at(session_.settings().cameraAt(session_.time()));
    const sim::Pose parent = sim::parentPose(session_.document(), camera, session_.time());
    const std::optional<glm::dmat4> worldToParent = geometry::tryInverse(parent.matrix);
    if (!worldToParent)
        return;

    const sim::View view = orbitCamera_.perspectiveView();
    const model::Transform current = camera.snapshotAt(session_.time()).transform;
    const glm::dquat local = glm::conjugate(parent.orientation) * view.orientation;
    const PropertyAssignment rotation =
        authoring::rotatesByQuaternion(camera)
            ? PropertyAssignment{camera.id,
                                 *model::PropertyPath::find(camera.kind(), "orientation"),
                                 local *
                                     glm::conjugate(geometry::fromEulerDegrees(current.rotation))}
            : PropertyAssignment{camera.id, *model::PropertyPath::find(camera.kind(), "rotation"),
                                 geometry::toEulerDegrees(
                                     glm::conjugate(glm::normalize(current.orientation)) * local,
                                     current.rotation)};
    const glm::dvec3 position = geometry::transformPoint(*worldToParent, view.position);
    session_.previewValues(
        {{camera.id, *model::PropertyPath::find(camera.kind(), "position"),
          glm::clamp(position, -model::maxPropertyValue, model::maxPropertyValue)},
         rotation});
}

} // namespace ember::ui
