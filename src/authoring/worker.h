#pragma once

#include "authoring/annotations.h"
#include "sim/simulation.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace ember {

/// Runs a `SeekableSimulation` on its own thread. A new request replaces any that is still waiting.
class Worker {
public:
    struct Request {
        DocumentPtr document;
        Ticks time = 0;
        Focus focus{};

        bool operator==(const Request&) const = default;
    };

    struct Reply {
        Request request;
        FramePtr frame;
        AnnotationsPtr annotations = std::make_shared<const Annotations>();
        Ticks simulatedUntil = 0;
        Insight insight{};
        Journals journals{};
    };

    /// `deliver` is called on the worker's thread. If no new request arrives, the reply is
    /// delivered again with the state histories up to the scene's end, and with the predicted path
    /// of the agent in focus.
    Worker(const AuthoringRegistry& registry, std::function<void(Reply)> deliver);
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Never waits for the simulation. The last request made is always answered.
    void request(Request request);

    /// The fraction of the steps towards the current request that have been taken.
    double progress() const { return progress_; }

private:
    using Clock = std::chrono::steady_clock;

    void run();
    std::optional<Request> awaitRequest();
    bool isLeftAloneFor(Clock::duration wait);
    bool shouldAbandon(const Request& request, Clock::time_point started);

    const AuthoringRegistry& registry_;
    std::function<void(Reply)> deliver_;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::optional<Request> mailbox_;
    bool stopping_ = false;
    std::atomic<double> progress_ = 0;
    std::thread thread_;
};

} // namespace ember
