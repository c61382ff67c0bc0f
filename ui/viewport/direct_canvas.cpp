#include "ui/viewport/direct_canvas.h"

#include "render/renderer.h"
#include "ui/widgets/small_widgets.h"

#include <QBoxLayout>
#include <QElapsedTimer>
#include <QOpenGLContext>
#include <QOpenGLTimerQuery>
#include <QOpenGLWidget>

namespace ember {

class DirectCanvas::Sheet : public QOpenGLWidget {
public:
    explicit Sheet(DirectCanvas& canvas) : canvas_(canvas) {
        connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
            if (const std::optional<Result<>> outcome = std::exchange(outcome_, std::nullopt))
                canvas_.finish(*outcome, drawingSeconds());
        });
    }
    ~Sheet() override { release(); }

    void take(Order order) {
        order_ = std::move(order);
        order_.shot.isAbandoned = {};
        isNew_ = true;
        update();
    }

private:
    void initializeGL() override {
        renderer_ = std::make_unique<Renderer>();
        gpuTimer_.create();
        watch_ = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Sheet::release);
    }

    void paintGL() override {
        if (!order_.frame)
            return;
        order_.shot.size = canvas_.pixelSize();
        QElapsedTimer cpuTimer;
        cpuTimer.start();
        if (gpuTimer_.isCreated())
            gpuTimer_.begin();
        Result<> drawn = renderer_->draw(*order_.frame, order_.shot, defaultFramebufferObject());
        if (gpuTimer_.isCreated())
            gpuTimer_.end();
        cpuNanoseconds_ = cpuTimer.nsecsElapsed();
        if (std::exchange(isNew_, false))
            outcome_ = std::move(drawn);
    }

    /// The CPU and the GPU run in parallel, so the slower one sets the render time. Call this after
    /// the buffer swap, when the GPU's timer query is ready.
    double drawingSeconds() {
        makeCurrent();
        const auto gpuNanoseconds =
            static_cast<qint64>(gpuTimer_.isCreated() ? gpuTimer_.waitForResult() : 0);
        doneCurrent();
        return static_cast<double>(std::max(cpuNanoseconds_, gpuNanoseconds)) * 1e-9;
    }

    void release() {
        disconnect(watch_);
        makeCurrent();
        renderer_.reset();
        gpuTimer_.destroy();
        doneCurrent();
    }

    DirectCanvas& canvas_;
    Order order_;
    bool isNew_ = false;
    std::optional<Result<>> outcome_;
    std::unique_ptr<Renderer> renderer_;
    QOpenGLTimerQuery gpuTimer_;
    qint64 cpuNanoseconds_ = 0;
    QMetaObject::Connection watch_;
};

DirectCanvas::DirectCanvas(Compose compose, QWidget* parent)
    : Canvas(std::move(compose), parent), sheet_(new Sheet(*this)) {
    columnLayout(this, 0)->addWidget(sheet_);
}

DirectCanvas::~DirectCanvas() {
    delete sheet_;
}

void DirectCanvas::start(Order order) {
    sheet_->take(std::move(order));
}

} // namespace ember
