#include "ui/test_drive/test_drive_player.h"

namespace ember::ui {

TestDrivePlayer::TestDrivePlayer() {
    constexpr int frameMilliseconds = 16;
    worker_.setMaxThreadCount(1);
    timer_.setInterval(frameMilliseconds);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &TestDrivePlayer::tick);
}

TestDrivePlayer::~TestDrivePlayer() {
    worker_.clear();
    worker_.waitForDone();
}

void TestDrivePlayer::play(std::shared_ptr<const runtime::Effect> effect) {
    player_ = effect ? std::make_shared<runtime::Player>(std::move(effect),
                                                         runtime::PlayerOptions{.drawsStage = true})
                     : nullptr;
    clock_.start();
    player_ ? timer_.start() : timer_.stop();
}

void TestDrivePlayer::post(const std::function<void(runtime::Player&)>& change) {
    if (player_)
        worker_.start([change, player = player_] { change(*player); });
}

void TestDrivePlayer::tick() {
    if (std::exchange(isBusy_, true))
        return;
    const double seconds = static_cast<double>(clock_.nsecsElapsed()) / 1e9;
    clock_.start();
    post([this, seconds, repeats = repeats_](runtime::Player& player) {
        if (repeats && player.isEmitting() && player.isFinished())
            player.replay();
        std::ignore = player.update(seconds);
        QMetaObject::invokeMethod(
            this, [this, frame = std::make_shared<const sim::Frame>(player.frame())] {
                isBusy_ = false;
                frame_ = frame;
                Q_EMIT frameReady();
            });
    });
}

} // namespace ember::ui
