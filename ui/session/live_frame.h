#pragma once

#include "authoring/worker.h"
#include "ui/session/session.h"

namespace ember {

/// Keeps a frame following the session's document and playhead, without ever waiting for it.
class LiveFrame : public QObject {
    Q_OBJECT

public:
    explicit LiveFrame(Session& session);

    /// The latest to have arrived; empty at first.
    const Frame& frame() const { return *reply_.frame; }
    const FramePtr& sharedFrame() const { return reply_.frame; }
    const Insight& insight() const { return reply_.insight; }
    const Journals& journals() const { return reply_.journals; }
    bool isBehind() const { return reply_.request != wanted(); }

    double progress() const { return worker_.progress(); }

    /// Whether the frame is of the present document, at whatever time.
    bool showsDocument() const { return reply_.request.document == session_.snapshot(); }

    /// Up to where scrubbing needs no long simulation.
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
