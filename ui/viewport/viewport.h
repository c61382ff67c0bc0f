#pragma once

#include "ui/session/async_frame_evaluator.h"
#include "ui/session/command_registry.h"
#include "ui/viewport/canvas.h"
#include "ui/viewport/gizmo.h"
#include "ui/viewport/in_place_text_editor.h"
#include "ui/viewport/motion_guides.h"
#include "ui/viewport/onion_skins.h"
#include "ui/viewport/orbit_camera.h"
#include "ui/viewport/pixel_art_palette.h"
#include "ui/widgets/drag_tool.h"

#include <QTimer>

namespace ember::ui {

/// The scene in 3D: navigate, select and transform.
class Viewport : public QWidget {
    Q_OBJECT

public:
    Viewport(Session& session, AsyncFrameEvaluator& evaluator, CommandRegistry& commands);

    Projector projector() const;

    /// `imageProjector` is for 2D objects, in image space. `activeProjector` is whichever projector
    /// suits the active object.
    Projector imageProjector() const;
    Projector activeProjector() const;

    /// The scene camera's frame in widget pixels, when looking through that camera.
    QRectF cameraFrameRect() const;

    /// The world position for something dropped at `point`; the origin if that is outside the
    /// widget.
    glm::dvec3 dropPositionAt(QPointF point) const;

    /// The object with a surface that a dropped image would texture, or an empty id. A preset's
    /// floor and a stand-in for footage are passed over.
    model::ObjectId dropTargetAt(QPointF point) const;

    /// Nothing if there is no selection.
    std::optional<Gizmo> gizmo() const;

    /// The text in its top left corner, with the colour of each line.
    std::vector<std::pair<QString, QColor>> statusLines() const;

Q_SIGNALS:
    void cameraViewChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addCommands(CommandRegistry& commands);
    void addTransformCommands(CommandRegistry& commands);
    void onSessionChanged(Session::Changes changes);
    void onFrameReady();
    void redraw();

    /// The camera of the displayed frame's shot, or an empty id.
    const model::ObjectId& activeCamera() const;

    /// The scene camera's view in the displayed frame, if the viewport is looking through it.
    std::optional<sim::View> sceneCameraView() const;

    /// Whether the output frame is shown: when looking through the camera, or when the scene has
    /// layers and no camera.
    bool showsCameraFrame() const;
    bool isActiveObject2d() const;
    void pickColorAt(QPointF point);

    /// Returns the orbit camera for modification, first leaving the scene camera's view.
    OrbitCamera& editOrbitCamera();
    void frameSelection();
    void frameAll();
    void toggleCameraView();
    /// Adds a camera if the scene has none.
    void moveCameraToView();
    void addCameraAtView();
    void toggleCameraLock();

    /// Whether navigating moves the scene's camera. The orbit camera then stands in for it.
    bool isCameraLocked() const { return locksCamera_ && sceneCameraView(); }
    OrbitCamera& orbitFromCamera();
    void previewCameraAtView();
    std::unique_ptr<DragTool> makeNavigateTool(const QMouseEvent& press);

    std::vector<const sim::FrameObject*> visibleObjects() const;
    std::vector<PointHandle> pointHandles();

    /// The gizmo for a mode, even while the overlays are hidden.
    std::optional<Gizmo> gizmoFor(GizmoMode mode) const;
    std::unique_ptr<DragTool> makeGizmoTool(const Gizmo& gizmo, const Gizmo::Handle& handle,
                                            QPointF from);

    /// Starts a transform that follows the mouse until a click or Enter.
    void startGrab(GizmoMode mode);

    /// The active joint. The gizmo then edits that joint instead of its object.
    std::optional<PointHandle> selectedJoint() const;
    bool showsGuidesOf(const sim::FrameObject& object) const;
    void selectAt(QPointF point, bool toggle);
    void clickAt(QPointF point, const PointHandle* handle, bool adds);

    sim::FramePtr frameToDraw() const;
    Canvas::RenderRequest buildRenderRequest(glm::ivec2 size) const;
    void paintOverlay();

    Session& session_;
    AsyncFrameEvaluator& evaluator_;
    Canvas* canvas_; ///< Null without OpenGL.
    QWidget* overlay_;

    OrbitCamera orbitCamera_;
    bool looksThroughCamera_ = false;
    bool locksCamera_ = false;
    bool showsSafeFrames_ = false;
    bool showsThirds_ = false;
    bool showsOverlays_ = true;
    bool showsMotionPaths_ = true;
    bool showsOnionSkins_ = false;
    bool showsOverdraw_ = false;
    bool needsFrameAll_ = false;
    GizmoMode gizmoMode_ = GizmoMode::Move;

    bool usesLocalAxes_ = false;
    bool sharesPivot_ = false;
    bool isGrabbing_ = false;
    InPlaceTextEditor* textEditor_ = nullptr;
    mutable OnionSkins onionSkins_; ///< It holds only a cache.

    MotionPaths motionPaths_;
    PixelArtPalette pixelArtPalette_;
    DragToolController tools_;
    Session::ColorCallback onColorPicked_;
    KeyboardGrab eyedropper_;
    QPointF mouse_;
    QTimer progressTimer_;
    bool showsProgress_ = false;
    QStringList warnings_;
};

} // namespace ember::ui
