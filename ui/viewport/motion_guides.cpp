#include "ui/viewport/motion_guides.h"

#include "sim/behaviour.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace ember {
namespace {

/// In a long scene, paths cover this many frames around the playhead.
constexpr std::int64_t pathFrames = 600;
constexpr std::size_t mostPaths = 8;

constexpr int skinsEachWay = 3;
constexpr int framesPerSkin = 3;
constexpr std::size_t mostSkins = 120;

/// Moves the position key at `time`. An axis with no track is first keyed at all of `times`, so
/// that only this key moves.
void movePositionKey(Object& object, const std::set<Ticks>& times, Ticks time,
                     const glm::dvec3& shift) {
    const Slot position = *Slot::find(object.kind(), "position");
    const glm::dvec3 start = object.valueAt(position, time).as<glm::dvec3>();
    const glm::dvec3 moved = tidyChange(start, start + shift);
    for (int axis = 0; axis < 3; ++axis) {
        const Slot channel = position.child(axis);
        if (moved[axis] == start[axis])
            continue;
        for (const Ticks other : object.track(channel.path()) ? std::set<Ticks>() : times)
            setKey(object, channel, other, start[axis]);
        setKey(object, channel, time, moved[axis]);
    }
}

} // namespace

void MotionPaths::update() {
    const Document& document = session_.document();
    const Rate frames = document.settings().frames();
    const std::int64_t lastInScene = document.settings().frameCount();

    // The frame range advances a third at a time, so playback seldom recomputes the paths.
    constexpr std::int64_t third = pathFrames / 3;
    const std::int64_t first =
        std::clamp<std::int64_t>((frames.indexAt(session_.time()) / third - 1) * third, 0,
                                 std::max<std::int64_t>(lastInScene - pathFrames, 0));
    if (document_ == session_.snapshot() && selection_ == session_.selection() &&
        firstFrame_ == first)
        return;
    document_ = session_.snapshot();
    selection_ = session_.selection();
    firstFrame_ = first;

    paths_.clear();
    grips_.clear();
    const std::int64_t last = std::min(first + pathFrames, lastInScene);
    for (const ObjectId& id : selection_) {
        const Object& object = document.at(id);
        if (paths_.size() == mostPaths || !moves(document, object) ||
            object.kind().isFlat != document.at(selection_.back()).kind().isFlat)
            continue;
        Polyline& path = paths_.emplace_back();
        for (std::int64_t frame = first; frame <= last; ++frame)
            path.push_back(worldPivot(document, object, frames.timeOf(frame)));
        addGrips(object, {frames.timeOf(first), frames.timeOf(last)});
    }
}

void MotionPaths::addGrips(const Object& object, Interval shown) {
    const auto times = std::make_shared<std::set<Ticks>>();
    for (const char* path : {"position.x", "position.y", "position.z"}) {
        if (const Track* track = session_.keyed().at(object.id).track(path))
            times->merge(timesOf(*track));
    }

    for (auto time = times->lower_bound(shown.begin); time != times->upper_bound(shown.end);
         ++time) {
        const std::optional<glm::dmat4> intoParent =
            inverseOf(parentPose(*document_, object, *time).matrix);
        if (!intoParent)
            continue;
        const auto preview = [=, this, id = object.id, at = *time](const glm::dvec3& shift,
                                                                   Qt::KeyboardModifiers) {
            session_.preview([&](Document& document) {
                document.modify(id, [&](Object& moved) {
                    movePositionKey(moved, *times, at, glm::dmat3(*intoParent) * shift);
                });
            });
        };
        grips_.push_back(
            {Grip::Form::Key, worldPivot(*document_, object, *time), {}, preview, *time});
    }
}

std::vector<Grip> MotionPaths::grips() {
    update();
    const auto distanceOf = [this](const Grip& grip) {
        return std::abs(grip.time.value() - session_.time());
    };
    std::vector<Grip> sorted = grips_;
    std::stable_sort(sorted.begin(), sorted.end(),
                     [&](const Grip& a, const Grip& b) { return distanceOf(a) < distanceOf(b); });
    return sorted;
}

void MotionPaths::paint(QPainter& painter, const Projector& projector) {
    update();
    for (const Polyline& path : paths_) {
        painter.setPen(QPen(theme::faded(theme::text, 0.45), 0));
        painter.drawLines(projector.project(path));
        for (const glm::dvec3& point : path) {
            if (const std::optional<QPointF> at = projector.project(point))
                painter.fillRect(QRectF(*at - QPointF(1.25, 1.25), QSizeF(2.5, 2.5)), theme::text);
        }
    }
}

std::vector<Surface> onionSkins(const Session& session, Ticks time) {
    const Document& document = session.document();
    const Ticks spacing = document.settings().frames().timeOf(framesPerSkin);
    const glm::vec4 earlier = toPremultipliedLinear({0.35, 0.65, 1, 1});
    const glm::vec4 later = toPremultipliedLinear({1, 0.6, 0.25, 1});

    std::vector<Surface> skins;
    for (const ObjectPtr& object : session.selection().empty()
                                       ? document.objects()
                                       : withDescendants(document, session.selection())) {
        if (skins.size() >= mostSkins || !session.passesSolo(object->id) ||
            (!moves(document, *object) && object->channels().empty()))
            continue;
        for (int step = -skinsEachWay; step <= skinsEachWay; ++step) {
            const FrameObject then =
                presentWithoutState({document, *object, time + step * spacing});
            const float opacity = 0.16F / static_cast<float>(std::max(1, std::abs(step)));
            for (const Surface& surface :
                 step != 0 && then.visible ? then.surfaces : std::vector<Surface>())
                skins.push_back(
                    {surface.mesh, surface.world, (step < 0 ? earlier : later) * opacity});
        }
    }
    return skins;
}

} // namespace ember
