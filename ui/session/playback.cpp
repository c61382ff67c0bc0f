#include "ui/session/playback.h"

#include <QScopedValueRollback>

namespace ember::ui {

Playback::Playback(Session& session) : session_(session) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(4);
    connect(&timer_, &QTimer::timeout, this, &Playback::tick);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        const bool rangeChanged = std::exchange(range_, range()) != range();
        if (changes & Session::Opened)
            setPlaying(false);
        else if (rangeChanged || (changes & Session::TimeChanged && !ticking_))
            restart();
    });
}

void Playback::setPlaying(bool playing) {
    if (playing) {
        if (session_.time() < range().begin || session_.time() >= range().end)
            session_.setTime(range().begin);
        timer_.start();
    } else {
        const bool wasBetweenFrames = timer_.isActive() && speed_ < 1;
        timer_.stop();
        if (const Rate frames = session_.settings().frameRate(); wasBetweenFrames)
            session_.setTime(frames.timeOf(frames.indexAt(session_.time())));
    }
    restart();
}

void Playback::setLoops(bool loops) {
    loops_ = loops;
    restart();
}

void Playback::setSpeed(double speed) {
    speed_ = std::clamp(speed, 0.1, 2.0);
    restart();
}

Interval Playback::range() const {
    const model::SceneSettings& settings = session_.settings();
    const Rate frames = settings.frameRate();
    if (settings.hasPreviewRange())
        return {frames.snap(toTicks(settings.previewStart)),
                frames.snap(toTicks(settings.previewEnd))};
    return {0, frames.timeOf(settings.frameCount() - 1)};
}

std::optional<Interval> Playback::loopRange() const {
    const Rate frames = session_.settings().frameRate();
    return loops_ ? std::optional(
                        Interval{range().begin, frames.timeOf(frames.indexAt(range().end) + 1)})
                  : std::nullopt;
}

void Playback::stepFrames(int frames) {
    const Rate rate = session_.settings().frameRate();
    session_.setTime(rate.timeOf(rate.nearestIndex(session_.time()) + frames));
}

void Playback::jumpToKey(bool forwards) {
    std::set<Ticks> times;
    for (const auto& [path, channel] : session_.keyedDocument().scene().channels()) {
        if (session_.selection().empty())
            times.merge(model::keyTimesOf(*channel.track));
    }
    for (const model::ObjectPtr& object : session_.keyedDocument().objects()) {
        if (!session_.selection().empty() && !session_.isSelected(object->id))
            continue;
        for (const auto& [path, channel] : object->channels())
            times.merge(model::keyTimesOf(*channel.track));
    }
    session_.jumpToAdjacentTime(times, forwards);
}

void Playback::restart() {
    startTime_ = session_.time();
    clock_.start();
    Q_EMIT restarted();
}

void Playback::tick() {
    const Rate frames = session_.settings().frameRate();
    const Ticks first = range().begin;
    const Ticks end = frames.timeOf(frames.indexAt(range().end) + 1);
    const std::optional<Ticks> reading = externalClock_ ? externalClock_() : std::nullopt;
    const Ticks elapsed =
        reading.value_or(toTicks(static_cast<double>(clock_.nsecsElapsed()) * 1e-9 * speed_));

    Ticks time = startTime_ + elapsed;
    if (time >= end && loops_) {
        time = first + (time - first) % (end - first);
    } else if (time >= end) {
        time = range().end;
        setPlaying(false);
    }

    // Slow motion shows as many images each second as normal playback does.
    const Rate images =
        Rate::fromCount(frames.asRatio().first * std::llround(std::ceil(1 / speed_)),
                        frames.asRatio().second * ticksPerSecond);
    const QScopedValueRollback guard(ticking_, true);
    session_.setTime(images.timeOf(images.indexAt(time)));
}

} // namespace ember::ui
