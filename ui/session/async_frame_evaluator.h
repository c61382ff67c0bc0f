#pragma once

#include "authoring/simulation_worker.h"
#include "ui/session/session.h"

namespace ember::ui {

/// Evaluates the session's document at the playhead on a worker thread, without blocking the UI.
class AsyncFrameEvaluator : public QObject {
    Q_OBJECT

public:
    explicit AsyncFrameEvaluator(Session& session);

    /// The most recently evaluated frame; empty at first.
    const sim::Frame& frame() const { return *reply_.frame; }
    const sim::FramePtr& sharedFrame() const { return reply_.frame; }
    const sim::DebugOverlay& debugOverlay() const { return reply_.debugOverlay; }
    const sim::StateHistories& stateHistories() const { return reply_.stateHistories; }
    bool isStale() const { return reply_.request != currentRequest(); }
    bool ranOutOfMemory() const { return reply_.ranOutOfMemory; }

    double progress() const { return worker_.progress(); }

    /// Whether the frame was evaluated from the current document, at any time.
    bool matchesDocument() const { return reply_.request.document == session_.resolved(); }

    /// The time up to which scrubbing needs no lengthy simulation.
    Ticks simulatedUntil() const { return reply_.simulatedUntil; }

Q_SIGNALS:
    void frameReady();

private:
    authoring::SimulationWorker::Request currentRequest() const {
        return {session_.resolved(), session_.time(), session_.focus()};
    }
    void receive(authoring::SimulationWorker::Reply reply);

    Session& session_;
    authoring::SimulationWorker::Request lastRequest_;
    authoring::SimulationWorker::Reply reply_{{}, std::make_shared<sim::Frame>()};
    authoring::SimulationWorker worker_;
};

} // namespace ember::ui
