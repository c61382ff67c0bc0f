#include "authoring/simulation_worker.h"

#include <utility>

namespace ember::authoring {
namespace {

/// Work this short is finished even when outdated, so that frames keep appearing during a drag.
constexpr std::chrono::milliseconds workerGracePeriod{150};

constexpr Ticks predictedPathSpan = 2 * ticksPerSecond;
constexpr image::Color predictedPathColor{0.75, 0.95, 1, 1};

} // namespace

SimulationWorker::SimulationWorker(const AuthoringRegistry& registry,
                                   std::function<void(Reply)> deliver)
    : registry_(registry), deliver_(std::move(deliver)), thread_([this] { run(); }) {}

SimulationWorker::~SimulationWorker() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wakeUp_.notify_one();
    thread_.join();
}

void SimulationWorker::request(Request request) {
    {
        const std::scoped_lock lock(mutex_);
        mailbox_ = std::move(request);
    }
    wakeUp_.notify_one();
}

void SimulationWorker::run() {
    std::optional<sim::SeekableSimulation> simulation;
    while (const std::optional<Request> request = awaitRequest()) {
        try {
            if (!simulation)
                simulation.emplace(model::publish({}));
            answer(*request, *simulation);
        } catch (const std::bad_alloc&) {
            // Its state may be half of a step, and discarding it frees the checkpoints.
            simulation.reset();
            deliver_({.request = *request,
                      .frame = std::make_shared<sim::Frame>(),
                      .ranOutOfMemory = true});
        }
    }
}

void SimulationWorker::answer(const Request& request, sim::SeekableSimulation& simulation) {
    const Clock::time_point started = Clock::now();
    progress_ = 0;
    simulation.setDocument(request.document);
    const std::shared_ptr<sim::Frame> frame = frames_.take();
    model::DocumentPtr posed = simulation.advanceAndWrite(request.time, *frame, [&] {
        progress_ = simulation.progress();
        return shouldAbandon(request, started);
    });
    if (!posed)
        return;
    const sim::Instance& instance = simulation.instance();
    Annotations annotations = annotate(registry_, instance, *frame, std::move(posed));
    Reply reply{request,
                frame,
                std::make_shared<const Annotations>(std::move(annotations)),
                simulation.simulatedUntil(),
                buildDebugOverlay(registry_, instance, request.focus),
                simulation.stateHistories()};
    deliver_(reply);

    const auto hasNewRequest = [this] { return !staysIdleFor({}); };
    if (!reply.stateHistories.empty() &&
        simulation.runStateMachinesAhead(toTicks(request.document->settings().duration),
                                         hasNewRequest) &&
        !hasNewRequest()) {
        reply.stateHistories = simulation.stateHistories();
        deliver_(reply);
    }

    if (!staysIdleFor(workerGracePeriod))
        return;
    const std::optional<geometry::Polyline> predictedPath =
        request.focus.instanceId
            ? predictPath(instance, request.focus, predictedPathSpan, hasNewRequest)
            : std::nullopt;
    if (predictedPath && !predictedPath->empty()) {
        reply.debugOverlay.marks.push_back({"The next 2 s", predictedPathColor, {*predictedPath}});
        deliver_(reply);
    }

    simulation.precomputeCheckpoints(request.time, hasNewRequest);
    if (!hasNewRequest() && std::exchange(reply.simulatedUntil, simulation.simulatedUntil()) !=
                                simulation.simulatedUntil())
        deliver_(std::move(reply));
}

std::optional<SimulationWorker::Request> SimulationWorker::awaitRequest() {
    std::unique_lock lock(mutex_);
    wakeUp_.wait(lock, [this] { return stopping_ || mailbox_; });
    return stopping_ ? std::nullopt : std::exchange(mailbox_, std::nullopt);
}

bool SimulationWorker::staysIdleFor(Clock::duration wait) {
    std::unique_lock lock(mutex_);
    return !wakeUp_.wait_for(lock, wait, [this] { return stopping_ || mailbox_; });
}

bool SimulationWorker::shouldAbandon(const Request& request, Clock::time_point started) {
    const std::scoped_lock lock(mutex_);
    if (stopping_ || !mailbox_)
        return stopping_;

    // The steps towards this frame also lead to any later frame of the same document.
    const bool isStillUseful =
        mailbox_->document == request.document && mailbox_->time >= request.time;
    return !isStillUseful && Clock::now() - started > workerGracePeriod;
}

} // namespace ember::authoring
