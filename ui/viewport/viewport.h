#pragma once

#include "ui/session/commands.h"
#include "ui/session/live_frame.h"
#include "ui/viewport/canvas.h"
#include "ui/viewport/gizmo.h"
#include "ui/viewport/motion_guides.h"
#include "ui/viewport/orbit_camera.h"
#include "ui/widgets/drag_tool.h"

#include <QTimer>

namespace ember {

/// The scene in 3D: navigate, select and transform.
class Viewport : public QWidget {
    Q_OBJECT

public:
    Viewport(Session& session, LiveFrame& live, Commands& commands);

    Projector projector() const;

    /// `imageProjector` is for 2D objects, in image space. `activeProjector` is whichever projector
    /// suits the active object.
    Projector pictureProjector() const;
    Projector activeProjector() const;

    /// The scene camera's frame in widget pixels, when looking through that camera.
    QRectF cameraPicture() const;

    /// The world position for something dropped at `point`; the origin if that is outside the
    /// widget.
    glm::dvec3 groundAt(QPointF point) const;

    /// Nothing if there is no selection.
    std::optional<Gizmo> gizmo() const;

Q_SIGNALS:
    void changedCamera();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addCommands(Commands& commands);
    void follow(Session::Changes changes);
    void showFrame();
    void redraw();

    /// The scene camera's view in the displayed frame, if the viewport is looking through it.
    std::optional<View> throughCamera() const;

    /// Whether the output frame is shown: when looking through the camera, or when the scene has
    /// layers and no camera.
    bool isFramed() const;
    bool isActiveFlat() const;
    void pickColorAt(QPointF point);

    /// Returns the orbit camera for modification, first leaving the scene camera's view.
    OrbitCamera& ownView();
    void frameSelection();
    void frameEverything();
    void toggleCameraView();
    void moveCameraToView();

    std::vector<const FrameObject*> drawnObjects() const;
    std::vector<Grip> grips();

    /// The joint that was last clicked. The gizmo then edits that joint instead of its object.
    std::optional<Grip> chosenJoint() const;
    bool showsMarksOf(const FrameObject& object) const;
    void selectAt(QPointF point, bool toggle);

    FramePtr frameToDraw() const;
    Canvas::Order compose(glm::ivec2 size) const;
    void paintOverlay();
    std::vector<std::pair<QString, QColor>> notes() const;

    Session& session_;
    LiveFrame& live_;
    Canvas* canvas_; ///< Null without OpenGL.
    QWidget* overlay_;

    OrbitCamera orbit_;
    bool looksThroughCamera_ = false;
    bool showsOverlays_ = true;
    bool showsMotionPaths_ = true;
    bool showsOnionSkins_ = false;
    bool framesNextFrame_ = false;
    GizmoMode mode_ = GizmoMode::Move;

    std::string joint_;

    MotionPaths motionPaths_;
    ToolRunner tools_;
    Session::TakeColor takeColor_;
    Gesture pickingColor_;
    QPointF mouse_;
    QTimer lateTimer_;
    bool isLate_ = false;
    QStringList warnings_;
};

} // namespace ember
