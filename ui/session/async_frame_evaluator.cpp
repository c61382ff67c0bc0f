#include "ui/session/async_frame_evaluator.h"

#include "kinds/all_authoring.h"

namespace ember::ui {

AsyncFrameEvaluator::AsyncFrameEvaluator(Session& session)
    : session_(session),
      worker_(kinds::allAuthoring(),
              [this](authoring::SimulationWorker::Reply reply) { receive(std::move(reply)); }) {
    const auto requestIfChanged = [this] {
        if (std::exchange(lastRequest_, currentRequest()) != currentRequest())
            worker_.request(lastRequest_);
    };
    connect(&session, &Session::changed, this, requestIfChanged);
    requestIfChanged();
}

void AsyncFrameEvaluator::receive(authoring::SimulationWorker::Reply reply) {
    QMetaObject::invokeMethod(
        this,
        [this, latest = std::move(reply)] {
            reply_ = latest;
            session_.setFrame(reply_.frame, reply_.annotations);
            Q_EMIT frameReady();
        },
        Qt::QueuedConnection);
}

} // namespace ember::ui
