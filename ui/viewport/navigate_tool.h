#pragma once

#include "ui/viewport/orbit_camera.h"
#include "ui/widgets/drag_tool.h"

#include <QMouseEvent>

namespace ember {

/// Orbits the camera. Shift or the right button pans instead, and Ctrl zooms.
class NavigateTool : public DragTool {
public:
    NavigateTool(std::function<OrbitCamera&()> camera, const QMouseEvent& press, double pixelsHigh)
        : camera_(std::move(camera)), last_(press.position()), pixelsHigh_(pixelsHigh),
          pans_(press.modifiers() & Qt::ShiftModifier || press.button() == Qt::RightButton),
          zooms_(press.modifiers() & Qt::ControlModifier) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        const QPointF shift = point - std::exchange(last_, point);
        if (pans_)
            camera_().pan({shift.x(), shift.y()}, pixelsHigh_);
        else if (zooms_)
            camera_().zoom(std::exp2(-shift.y() / 150));
        else
            camera_().orbit({shift.x(), shift.y()});
    }

private:
    std::function<OrbitCamera&()> camera_;
    QPointF last_;
    double pixelsHigh_;
    bool pans_;
    bool zooms_;
};

} // namespace ember
