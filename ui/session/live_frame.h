#pragma once

#include "authoring/worker.h"
#include "ui/session/session.h"

namespace ember {

/// Evaluates the session's document at the playhead on a worker thread, without blocking the UI.
class LiveFrame : public QObject {
    Q_OBJECT

public:
    explicit LiveFrame(Session& session);

    /// The most recently evaluated frame; empty at first.
    const Frame& frame() const { return *reply_.frame; }
    const FramePtr& sharedFrame() const { return reply_.frame; }
    const Insight& insight() const { return reply_.insight; }
    const Journals& journals() const { return reply_.journals; }
    bool isBehind() const { return reply_.request != wanted(); }

    double progress() const { return worker_.progress(); }

    /// Whether the frame was evaluated from the current document, at any time.
    bool showsDocument() const { return reply_.request.document == session_.snapshot(); }

    /// The time up to which scrubbing needs no lengthy simulation.
    Ticks simulatedUntil() const { return reply_.simulatedUntil; }

Q_SIGNALS:
    void arrived();

private:
    Worker::Request wanted() const {
        return {session_.snapshot(), session_.time(), session_.focus()};
    }
    void receive(Worker::Reply reply);

    Session& session_;
    Worker::Request asked_;
    Worker::Reply reply_{{}, std::make_shared<Frame>()};
    Worker worker_;
};

} // namespace ember
