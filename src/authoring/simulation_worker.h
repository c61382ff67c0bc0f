#pragma once

#include "authoring/annotations.h"
#include "sim/frame_pool.h"
#include "sim/seekable_simulation.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace ember::authoring {

/// Runs a `SeekableSimulation` on its own thread. A new request replaces any that is still waiting.
class SimulationWorker {
public:
    struct Request {
        model::DocumentPtr document;
        Ticks time = 0;
        sim::DebugFocus focus{};

        bool operator==(const Request&) const = default;
    };

    struct Reply {
        Request request;
        sim::FramePtr frame;
        AnnotationsPtr annotations = std::make_shared<const Annotations>();
        Ticks simulatedUntil = 0;
        sim::DebugOverlay debugOverlay{};
        sim::StateHistories stateHistories{};
        bool ranOutOfMemory = false; ///< The frame is then empty.
    };

    /// `deliver` is called on the worker's thread. If no new request arrives, the reply is
    /// delivered again with the state histories up to the scene's end, and with the predicted path
    /// of the agent in focus.
    SimulationWorker(const AuthoringRegistry& registry, std::function<void(Reply)> deliver);
    ~SimulationWorker();
    SimulationWorker(const SimulationWorker&) = delete;
    SimulationWorker& operator=(const SimulationWorker&) = delete;

    /// Never waits for the simulation. The last request made is always answered.
    void request(Request request);

    /// The fraction of the steps towards the current request that have been taken.
    double progress() const { return progress_; }

private:
    using Clock = std::chrono::steady_clock;

    void run();
    void answer(const Request& request, sim::SeekableSimulation& simulation);
    std::optional<Request> awaitRequest();
    bool staysIdleFor(Clock::duration wait);
    bool shouldAbandon(const Request& request, Clock::time_point started);

    const AuthoringRegistry& registry_;
    std::function<void(Reply)> deliver_;
    sim::FramePool frames_;
    std::mutex mutex_;
    std::condition_variable wakeUp_;
    std::optional<Request> mailbox_;
    bool stopping_ = false;
    std::atomic<double> progress_ = 0;
    std::thread thread_;
};

} // namespace ember::authoring
