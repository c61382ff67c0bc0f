#pragma once

#include "runtime/player.h"

#include <QElapsedTimer>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

namespace ember::ui {

/// Plays a scene in real time with the game runtime's `Player`, on a worker thread.
class TestDrivePlayer : public QObject {
    Q_OBJECT

public:
    TestDrivePlayer();
    ~TestDrivePlayer() override;

    /// Starts afresh with another effect. Null stops it.
    void play(std::shared_ptr<const runtime::Effect> effect);

    /// Runs `change` on the worker thread, after all earlier ones.
    void post(const std::function<void(runtime::Player&)>& change);

    /// Whether an effect that has finished starts again.
    void setRepeats(bool repeats) { repeats_ = repeats; }

    const sim::FramePtr& frame() const { return frame_; }

Q_SIGNALS:
    void frameReady();

private:
    void tick();

    std::shared_ptr<runtime::Player> player_;
    sim::FramePtr frame_ = std::make_shared<const sim::Frame>();
    bool repeats_ = true;
    bool isBusy_ = false;
    QElapsedTimer clock_;
    QTimer timer_;
    QThreadPool worker_;
};

} // namespace ember::ui
