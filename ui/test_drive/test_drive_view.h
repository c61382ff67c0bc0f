#pragma once

#include "ui/test_drive/test_drive_player.h"
#include "ui/viewport/canvas.h"
#include "ui/viewport/orbit_camera.h"
#include "ui/viewport/projector.h"
#include "ui/widgets/drag_tool.h"

namespace ember::ui {

/// Shows a test drive. Dragging moves the effect, and the other buttons move the camera.
class TestDriveView : public QWidget {
    Q_OBJECT

public:
    explicit TestDriveView(TestDrivePlayer& player);

    Projector projector() const { return {camera_.view(), size()}; }

    /// Looks as `view` does, and puts the effect back at the origin.
    void reset(const std::optional<sim::View>& view);

    /// Where the effect has been dragged to.
    const glm::dvec3& position() const { return position_; }

Q_SIGNALS:
    void moved();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void dragEffect(QPointF from, QPointF to, bool isAlongGround);
    void redraw();

    TestDrivePlayer& player_;
    Canvas* canvas_; ///< Null without OpenGL.
    OrbitCamera camera_;
    DragToolController tools_;
    glm::dvec3 position_{0};
};

} // namespace ember::ui
