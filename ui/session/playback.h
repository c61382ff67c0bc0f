#pragma once

#include "ui/session/session.h"

#include <QElapsedTimer>
#include <QTimer>

namespace ember::ui {

/// Moves the playhead in real time, dropping frames if they cannot all be shown.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(Session& session);

    bool isPlaying() const { return timer_.isActive(); }
    void setPlaying(bool playing);

    bool loops() const { return loops_; }
    void setLoops(bool loops);

    /// From 0.1 to 2. Below 1, the playhead also stops between frames, so that slow motion is
    /// smooth.
    double speed() const { return speed_; }
    void setSpeed(double speed);

    /// The first and last frame that play.
    Interval range() const;

    /// While looping: from the start of the first frame to the end of the last.
    std::optional<Interval> loopRange() const;

    /// The playhead is at `startTime` plus a clock's reading. `restart` resets the clock to zero.
    void restart();
    Ticks startTime() const { return startTime_; }

    /// An external clock, such as a sound card's. It is used whenever it returns a reading.
    using Clock = std::function<std::optional<Ticks>()>;
    void setExternalClock(Clock clock) { externalClock_ = std::move(clock); }

    void stepFrames(int frames);

    /// Jumps to the selection's next or previous key, or to any object's if nothing is selected.
    void jumpToKey(bool forwards);

Q_SIGNALS:
    /// Playback started or stopped, or its position, range, speed or looping changed.
    void restarted();

private:
    void tick();

    Session& session_;
    QTimer timer_;
    QElapsedTimer clock_;
    Clock externalClock_;
    Interval range_;
    Ticks startTime_ = 0;
    bool ticking_ = false;
    bool loops_ = true;
    double speed_ = 1;
};

} // namespace ember::ui
