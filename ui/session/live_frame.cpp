#include "ui/session/live_frame.h"

#include "kinds/all_authoring.h"

namespace ember {

LiveFrame::LiveFrame(Session& session)
    : session_(session),
      worker_(allAuthoring(), [this](Worker::Reply reply) { receive(std::move(reply)); }) {
    const auto follow = [this] {
        if (std::exchange(asked_, wanted()) != wanted())
            worker_.request(asked_);
    };
    connect(&session, &Session::changed, this, follow);
    follow();
}

void LiveFrame::receive(Worker::Reply reply) {
    QMetaObject::invokeMethod(
        this,
        [this, latest = std::move(reply)] {
            reply_ = latest;
            session_.setFrame(reply_.frame, reply_.annotations);
            Q_EMIT arrived();
        },
        Qt::QueuedConnection);
}

} // namespace ember
