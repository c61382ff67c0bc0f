#pragma once

#include "ui/session/session.h"

#include <QElapsedTimer>
#include <QTimer>

namespace ember {

/// Moves the playhead in real time, dropping frames if they cannot all be shown.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(Session& session);

    bool isPlaying() const { return timer_.isActive(); }
    void setPlaying(bool playing);

    bool loops() const { return loops_; }
    void setLoops(bool loops);

    /// The first and last frame that play.
    Interval range() const;

    /// While looping: from the start of the first frame to the end of the last.
    std::optional<Interval> loop() const;

    /// The playhead runs on from `startTime` by a clock, which `restart` sets to zero.
    void restart();
    Ticks startTime() const { return startTime_; }

    /// Another clock to go by, such as a sound card's, whenever it has a reading.
    using Clock = std::function<std::optional<Ticks>()>;
    void followClock(Clock clock) { otherClock_ = std::move(clock); }

    void stepFrames(int frames);

    /// To the next or previous key of the selection, or of any object if nothing is selected.
    void jumpToKey(bool forwards);

Q_SIGNALS:
    /// Playing began or ended, or will not go on from where it was as it would have.
    void restarted();

private:
    void tick();

    Session& session_;
    QTimer timer_;
    QElapsedTimer clock_;
    Clock otherClock_;
    Interval range_;
    Ticks startTime_ = 0;
    bool ticking_ = false;
    bool loops_ = true;
};

} // namespace ember
