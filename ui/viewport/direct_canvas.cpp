#include "ui/viewport/direct_canvas.h"

#include "render/renderer.h"
#include "ui/widgets/common_widgets.h"

#include <QBoxLayout>
#include <QElapsedTimer>
#include <QOpenGLContext>
#include <QOpenGLTimerQuery>
#include <QOpenGLWidget>

namespace ember::ui {

class DirectCanvas::GlSurface : public QOpenGLWidget {
public:
    explicit GlSurface(DirectCanvas& canvas) : canvas_(canvas) {
        connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
            if (const std::optional<Result<>> result = std::exchange(result_, std::nullopt))
                canvas_.finishRender(*result, measureRenderSeconds());
        });
    }
    ~GlSurface() override { releaseGlResources(); }

    void submit(RenderRequest request) {
        request_ = std::move(request);
        request_.renderView.isCancelled = {};
        hasNewRequest_ = true;
        update();
    }

private:
    void initializeGL() override {
        renderer_ = std::make_unique<render::Renderer>();
        gpuTimer_ = std::make_unique<QOpenGLTimerQuery>();
        gpuTimer_->create();
        contextConnection_ = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this,
                                     &GlSurface::releaseGlResources);
    }

    void paintGL() override {
        if (!request_.frame)
            return;
        request_.renderView.size = canvas_.pixelSize();
        QElapsedTimer cpuTimer;
        cpuTimer.start();
        gpuTimer_->begin();
        Result<> drawn =
            renderer_->draw(*request_.frame, request_.renderView, defaultFramebufferObject());
        gpuTimer_->end();
        cpuNanoseconds_ = cpuTimer.nsecsElapsed();
        if (std::exchange(hasNewRequest_, false))
            result_ = std::move(drawn);
    }

    /// The CPU and the GPU run in parallel, so the slower one sets the render time. Call this after
    /// the buffer swap, when the GPU's timer query is ready.
    double measureRenderSeconds() {
        makeCurrent();
        const auto gpuNanoseconds = static_cast<qint64>(gpuTimer_->waitForResult());
        doneCurrent();
        return static_cast<double>(std::max(cpuNanoseconds_, gpuNanoseconds)) * 1e-9;
    }

    void releaseGlResources() {
        disconnect(contextConnection_);
        makeCurrent();
        renderer_.reset();
        gpuTimer_.reset();
        doneCurrent();
    }

    DirectCanvas& canvas_;
    RenderRequest request_;
    bool hasNewRequest_ = false;
    std::optional<Result<>> result_;
    std::unique_ptr<render::Renderer> renderer_;
    /// Qt's destructor crashes if any context but the query's own is current.
    std::unique_ptr<QOpenGLTimerQuery> gpuTimer_;
    qint64 cpuNanoseconds_ = 0;
    QMetaObject::Connection contextConnection_;
};

DirectCanvas::DirectCanvas(RequestBuilder buildRequest, QWidget* parent)
    : Canvas(std::move(buildRequest), parent), surface_(new GlSurface(*this)) {
    columnLayout(this, 0)->addWidget(surface_);
}

DirectCanvas::~DirectCanvas() {
    delete surface_;
}

void DirectCanvas::startRender(RenderRequest request) {
    surface_->submit(std::move(request));
}

} // namespace ember::ui
