#include "ui/session/playback.h"

#include <QScopedValueRollback>

namespace ember {

Playback::Playback(Session& session) : session_(session) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(4);
    connect(&timer_, &QTimer::timeout, this, &Playback::tick);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Opened)
            setPlaying(false);
        else if (changes & Session::TimeMoved && !ticking_)
            restartClock();
    });
}

void Playback::setPlaying(bool playing) {
    if (playing) {
        if (session_.time() < range().begin || session_.time() >= range().end)
            session_.setTime(range().begin);
        restartClock();
        timer_.start();
    } else {
        timer_.stop();
    }
    Q_EMIT stateChanged();
}

void Playback::setLoops(bool loops) {
    loops_ = loops;
    restartClock();
    Q_EMIT stateChanged();
}

Interval Playback::range() const {
    const SceneSettings& settings = session_.settings();
    return {0, settings.frames().timeOf(settings.frameCount() - 1)};
}

void Playback::stepFrames(int frames) {
    const Rate rate = session_.settings().frames();
    session_.setTime(rate.timeOf(rate.nearestIndex(session_.time()) + frames));
}

void Playback::jumpToKey(bool forwards) {
    std::set<Ticks> times;
    for (const ObjectPtr& object : session_.document().objects()) {
        if (!session_.selection().empty() && !session_.isSelected(object->id))
            continue;
        for (const auto& [path, channel] : object->channels()) {
            for (const Key& key : channel.track->keys())
                times.insert(key.time);
        }
    }

    const auto later = times.upper_bound(session_.time());
    const auto notEarlier = times.lower_bound(session_.time());
    if (forwards && later != times.end())
        session_.setTime(*later);
    else if (!forwards && notEarlier != times.begin())
        session_.setTime(*std::prev(notEarlier));
}

void Playback::restartClock() {
    startTime_ = session_.time();
    clock_.start();
}

void Playback::tick() {
    const Rate rate = session_.settings().frames();
    const std::int64_t first = rate.indexAt(range().begin);
    const std::int64_t last = rate.indexAt(range().end);
    const Ticks elapsed = toTicks(static_cast<double>(clock_.nsecsElapsed()) * 1e-9);
    std::int64_t frame = rate.indexAt(startTime_ + elapsed);
    if (frame > last && loops_) {
        frame = first + (frame - first) % (last - first + 1);
    } else if (frame > last) {
        frame = last;
        setPlaying(false);
    }

    const QScopedValueRollback guard(ticking_, true);
    session_.setTime(rate.timeOf(frame));
}

} // namespace ember
