#pragma once

#include "sim/frame.h"
#include "ui/viewport/point_handles.h"

/// Motion paths evaluate poses without simulating, so they update instantly.
namespace ember::ui {

/// The trajectory of each selected object's pivot, with a dot for every frame.
class MotionPaths {
public:
    explicit MotionPaths(Session& session) : session_(session) {}

    void paint(QPainter& painter, const Projector& projector);

    /// One handle per position key time, sorted by distance from the playhead.
    std::vector<PointHandle> keyHandles();

private:
    void update();
    void addKeyHandles(const model::Object& object, Interval range);

    Session& session_;

    // The inputs that the cached paths were computed from.
    model::DocumentPtr document_;
    model::ObjectIds selection_;
    std::int64_t firstFrame_ = 0;

    std::vector<geometry::Polyline> paths_;
    std::vector<PointHandle> keyHandles_;
};

} // namespace ember::ui
