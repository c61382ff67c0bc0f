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

    void stepFrames(int frames);

    /// To the next or previous key of the selection, or of any object if nothing is selected.
    void jumpToKey(bool forwards);

Q_SIGNALS:
    void stateChanged();

private:
    void restartClock();
    void tick();

    Session& session_;
    QTimer timer_;
    QElapsedTimer clock_;
    Ticks startTime_ = 0;
    bool ticking_ = false;
    bool loops_ = true;
};

} // namespace ember
