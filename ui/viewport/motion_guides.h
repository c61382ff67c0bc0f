#pragma once

#include "sim/frame.h"
#include "ui/viewport/grips.h"

/// Motion paths and onion skins. Both evaluate poses without simulating, so they update instantly.
namespace ember {

/// The trajectory of each selected object's pivot, with a dot for every frame.
class MotionPaths {
public:
    explicit MotionPaths(Session& session) : session_(session) {}

    void paint(QPainter& painter, const Projector& projector);

    /// One handle per position key time, sorted by distance from the playhead.
    std::vector<Grip> grips();

private:
    void update();
    void addGrips(const Object& object, Interval shown);

    Session& session_;

    // The inputs that the cached paths were computed from.
    DocumentPtr document_;
    ObjectIds selection_;
    std::int64_t firstFrame_ = 0;

    std::vector<Polyline> paths_;
    std::vector<Grip> grips_;
};

/// Translucent copies of the moving shapes in the selection, or in the whole scene if nothing is
/// selected. They are tinted blue before `time` and orange after it.
std::vector<Surface> onionSkins(const Session& session, Ticks time);

} // namespace ember
