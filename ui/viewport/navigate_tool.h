#pragma once

#include "ui/viewport/orbit_camera.h"
#include "ui/widgets/drag_tool.h"

#include <QMouseEvent>

namespace ember::ui {

/// Orbits the camera. Shift or the right button pans instead, and Ctrl zooms.
class NavigateTool : public DragTool {
public:
    NavigateTool(std::function<OrbitCamera&()> camera, const QMouseEvent& press,
                 double viewportHeight)
        : camera_(std::move(camera)), lastPoint_(press.position()), viewportHeight_(viewportHeight),
          pans_(press.modifiers() & Qt::ShiftModifier || press.button() == Qt::RightButton),
          zooms_(press.modifiers() & Qt::ControlModifier) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        const QPointF delta = point - std::exchange(lastPoint_, point);
        if (pans_)
            camera_().pan({delta.x(), delta.y()}, viewportHeight_);
        else if (zooms_)
            camera_().zoom(std::exp2(-delta.y() / 150));
        else
            camera_().orbit({delta.x(), delta.y()});
    }

private:
    std::function<OrbitCamera&()> camera_;
    QPointF lastPoint_;
    double viewportHeight_;
    bool pans_;
    bool zooms_;
};

} // namespace ember::ui
