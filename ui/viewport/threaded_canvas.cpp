#include "ui/viewport/threaded_canvas.h"

#include "render/headless_context.h"
#include "render/renderer.h"
#include "ui/theme/theme.h"

#include <QElapsedTimer>
#include <QPainter>

namespace ember::ui {

struct ThreadedCanvas::RenderResources {
    Result<std::unique_ptr<render::HeadlessContext>> context = render::HeadlessContext::create();
    render::Renderer renderer;
};

ThreadedCanvas::ThreadedCanvas(RequestBuilder buildRequest, QWidget* parent)
    : Canvas(std::move(buildRequest), parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);

    // An OpenGL context belongs to the thread that created it, so the pool has a single thread that
    // never expires.
    renderThread_.setMaxThreadCount(1);
    renderThread_.setExpiryTimeout(-1);
}

ThreadedCanvas::~ThreadedCanvas() {
    redraw(); // Cancels any full-quality render in progress.
    renderThread_.start([this] { resources_.reset(); });
    renderThread_.waitForDone();
}

void ThreadedCanvas::startRender(RenderRequest request) {
    QElapsedTimer clock;
    clock.start();
    renderThread_.start([this, clock, taken = std::move(request)] {
        QMetaObject::invokeMethod(this, [this, clock, made = renderImage(taken)] {
            if (made && !isCancelled()) {
                image_ = *made;
                image_.setDevicePixelRatio(devicePixelRatioF());
            }
            update();
            finishRender(made ? Result<>() : made.error(),
                         static_cast<double>(clock.nsecsElapsed()) * 1e-9);
        });
    });
}

Result<QImage> ThreadedCanvas::renderImage(const RenderRequest& request) {
    if (!resources_)
        resources_ = std::make_unique<RenderResources>();
    if (!resources_->context)
        return resources_->context.error();

    // Qt upscales a reduced-resolution image much faster than software OpenGL does.
    const Result<image::Image> image =
        resources_->renderer.capture(*request.frame, request.renderView);
    if (!image)
        return image.error();
    return QImage(&image->pixels.front().x, image->width, image->height, QImage::Format_RGBX8888)
        .convertToFormat(QImage::Format_RGB32)
        .scaled(request.renderView.size.x, request.renderView.size.y, Qt::IgnoreAspectRatio,
                Qt::SmoothTransformation);
}

void ThreadedCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (image_.isNull())
        painter.fillRect(rect(), theme::window);
    else
        painter.drawImage(rect(), image_);
}

} // namespace ember::ui
