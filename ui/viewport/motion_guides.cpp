#include "ui/viewport/motion_guides.h"

#include "sim/behaviour.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace ember::ui {
namespace {

/// In a long scene, paths cover this many frames around the playhead.
constexpr std::int64_t maxMotionPathFrames = 600;
constexpr std::size_t maxMotionPaths = 8;

/// Moves the position key at `time`. An axis with no track is first keyed at all of `times`, so
/// that only this key moves.
void movePositionKey(model::Object& object, const std::set<Ticks>& times, Ticks time,
                     const glm::dvec3& offset) {
    const model::PropertyPath position = *model::PropertyPath::find(object.kind(), "position");
    const glm::dvec3 start = object.valueAt(position, time).as<glm::dvec3>();
    const glm::dvec3 moved = roundChangedComponents(start, start + offset);
    for (int axis = 0; axis < 3; ++axis) {
        const model::PropertyPath channel = position.child(axis);
        if (moved[axis] == start[axis])
            continue;
        for (const Ticks other : object.track(channel.path()) ? std::set<Ticks>() : times)
            model::setKey(object, channel, other, start[axis]);
        model::setKey(object, channel, time, moved[axis]);
    }
}

} // namespace

void MotionPaths::update() {
    const model::Document& document = *session_.resolved();
    const Rate frames = document.settings().frameRate();
    const std::int64_t lastInScene = document.settings().frameCount();

    // The frame range advances a third at a time, so playback seldom recomputes the paths.
    constexpr std::int64_t third = maxMotionPathFrames / 3;
    const std::int64_t first =
        std::clamp<std::int64_t>((frames.indexAt(session_.time()) / third - 1) * third, 0,
                                 std::max<std::int64_t>(lastInScene - maxMotionPathFrames, 0));
    if (document_ == session_.resolved() && selection_ == session_.selection() &&
        firstFrame_ == first)
        return;
    document_ = session_.resolved();
    selection_ = session_.selection();
    firstFrame_ = first;

    paths_.clear();
    keyHandles_.clear();
    const std::int64_t last = std::min(first + maxMotionPathFrames, lastInScene);
    for (const model::ObjectId& id : selection_) {
        const model::Object& object = document.at(id);
        if (paths_.size() == maxMotionPaths || !sim::poseCanMove(document, object) ||
            object.kind().is2d != document.at(selection_.back()).kind().is2d)
            continue;
        geometry::Polyline& path = paths_.emplace_back();
        for (std::int64_t frame = first; frame <= last; ++frame)
            path.push_back(sim::worldPivot(document, object, frames.timeOf(frame)));
        addKeyHandles(object, {frames.timeOf(first), frames.timeOf(last)});
    }
}

void MotionPaths::addKeyHandles(const model::Object& object, Interval range) {
    const auto times = std::make_shared<std::set<Ticks>>();
    for (const char* path : {"position.x", "position.y", "position.z"}) {
        if (const model::Track* track = session_.keyedDocument().at(object.id).track(path))
            times->merge(model::keyTimesOf(*track));
    }

    for (auto time = times->lower_bound(range.begin); time != times->upper_bound(range.end);
         ++time) {
        const std::optional<glm::dmat4> worldToParent =
            geometry::tryInverse(sim::parentPose(*document_, object, *time).matrix);
        if (!worldToParent)
            continue;
        const auto preview = [=, this, id = object.id, at = *time](const glm::dvec3& offset,
                                                                   Qt::KeyboardModifiers) {
            session_.preview([&](model::Document& document) {
                document.modify(id, [&](model::Object& moved) {
                    movePositionKey(moved, *times, at, glm::dmat3(*worldToParent) * offset);
                });
            });
        };
        keyHandles_.push_back({PointHandle::Type::Key,
                               sim::worldPivot(*document_, object, *time),
                               {},
                               preview,
                               *time});
    }
}

std::vector<PointHandle> MotionPaths::keyHandles() {
    update();
    const auto distanceOf = [this](const PointHandle& handle) {
        return std::abs(handle.time.value() - session_.time());
    };
    std::vector<PointHandle> sorted = keyHandles_;
    std::stable_sort(sorted.begin(), sorted.end(), [&](const PointHandle& a, const PointHandle& b) {
        return distanceOf(a) < distanceOf(b);
    });
    return sorted;
}

void MotionPaths::paint(QPainter& painter, const Projector& projector) {
    update();
    for (const geometry::Polyline& path : paths_) {
        painter.setPen(QPen(theme::withOpacity(theme::text, 0.45), 0));
        painter.drawLines(projector.project(path));
        for (const glm::dvec3& point : path) {
            if (const std::optional<QPointF> at = projector.project(point))
                painter.fillRect(QRectF(*at - QPointF(1.25, 1.25), QSizeF(2.5, 2.5)), theme::text);
        }
    }
}

} // namespace ember::ui
