#include "sim/worker.h"

namespace ember {
namespace {

/// Work this short is finished even when outdated, so that a drag shows frames as it goes.
constexpr std::chrono::milliseconds patience{150};

} // namespace

Worker::Worker(std::function<void(Reply)> deliver)
    : deliver_(std::move(deliver)), thread_([this] { run(); }) {}

Worker::~Worker() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Worker::request(Request request) {
    {
        const std::scoped_lock lock(mutex_);
        mailbox_ = std::move(request);
    }
    wake_.notify_one();
}

void Worker::run() {
    Simulation simulation(publish({}));
    while (const std::optional<Request> request = awaitRequest()) {
        const Clock::time_point started = Clock::now();
        simulation.setDocument(request->document);
        std::optional<Frame> frame =
            simulation.frameAt(request->time, [&] { return shouldAbandon(*request, started); });
        if (frame)
            deliver_({*request, std::make_shared<Frame>(std::move(*frame)),
                      simulation.simulatedUntil()});
    }
}

std::optional<Worker::Request> Worker::awaitRequest() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || mailbox_; });
    return stopping_ ? std::nullopt : std::exchange(mailbox_, std::nullopt);
}

bool Worker::shouldAbandon(const Request& request, Clock::time_point started) {
    const std::scoped_lock lock(mutex_);
    if (stopping_ || !mailbox_)
        return stopping_;

    // The steps towards this frame also lead to any later frame of the same document.
    const bool onTheWay = mailbox_->document == request.document && mailbox_->time >= request.time;
    return !onTheWay && Clock::now() - started > patience;
}

} // namespace ember
