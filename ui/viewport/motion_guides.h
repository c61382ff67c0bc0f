#pragma once

#include "sim/frame.h"
#include "ui/viewport/grips.h"

/// What the viewport shows of other times. Poses need no simulation, so these are instant.
namespace ember {

/// The way that each selected object's pivot travels, with a dot for every frame.
class MotionPaths {
public:
    explicit MotionPaths(Session& session) : session_(session) {}

    void paint(QPainter& painter, const Projector& projector);

    /// One for each time at which a position is keyed, those nearest the playhead first.
    std::vector<Grip> grips();

private:
    void update();
    void addGrips(const Object& object, Interval shown);

    Session& session_;

    // What the paths were worked out for.
    DocumentPtr document_;
    ObjectIds selection_;
    std::int64_t firstFrame_ = 0;

    std::vector<Polyline> paths_;
    std::vector<Grip> grips_;
};

/// Faint copies of the moving shapes in the selection, or of all if nothing is selected: cool
/// before `time` and warm after.
std::vector<Surface> onionSkins(const Session& session, Ticks time);

} // namespace ember
