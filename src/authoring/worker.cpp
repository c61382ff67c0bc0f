#include "authoring/worker.h"

#include <utility>

namespace ember {
namespace {

/// Work this short is finished even when outdated, so that frames keep appearing during a drag.
constexpr std::chrono::milliseconds patience{150};

constexpr Ticks courseSpan = 2 * ticksPerSecond;
constexpr Color courseColor{0.75, 0.95, 1, 1};

} // namespace

Worker::Worker(const AuthoringRegistry& registry, std::function<void(Reply)> deliver)
    : registry_(registry), deliver_(std::move(deliver)), thread_([this] { run(); }) {}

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
        progress_ = 0;
        simulation.setDocument(request->document);
        const bool arrived = simulation.advanceTo(request->time, [&] {
            progress_ = simulation.progress();
            return shouldAbandon(*request, started);
        });
        if (!arrived)
            continue;
        const Instance& instance = simulation.instance();
        const auto frame = std::make_shared<Frame>();
        Annotations annotations = writeAnnotatedFrame(registry_, instance, *frame);
        Reply reply{*request,
                    frame,
                    std::make_shared<const Annotations>(std::move(annotations)),
                    simulation.simulatedUntil(),
                    overlayFor(registry_, instance, request->focus),
                    simulation.journals()};
        deliver_(reply);

        const auto isAsked = [this] { return !isLeftAloneFor({}); };
        if (!reply.journals.empty() &&
            simulation.foresee(toTicks(request->document->settings().duration), isAsked) &&
            !isAsked()) {
            reply.journals = simulation.journals();
            deliver_(reply);
        }

        if (!isLeftAloneFor(patience))
            continue;
        const std::optional<Polyline> course =
            request->focus.member ? predictPath(instance, request->focus, courseSpan, isAsked)
                                  : std::nullopt;
        if (course && !course->empty()) {
            reply.insight.marks.push_back({"The next 2 s", courseColor, {*course}});
            deliver_(reply);
        }

        simulation.fillIn(request->time, isAsked);
        if (!isAsked() && std::exchange(reply.simulatedUntil, simulation.simulatedUntil()) !=
                              simulation.simulatedUntil())
            deliver_(std::move(reply));
    }
}

std::optional<Worker::Request> Worker::awaitRequest() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || mailbox_; });
    return stopping_ ? std::nullopt : std::exchange(mailbox_, std::nullopt);
}

bool Worker::isLeftAloneFor(Clock::duration wait) {
    std::unique_lock lock(mutex_);
    return !wake_.wait_for(lock, wait, [this] { return stopping_ || mailbox_; });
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
