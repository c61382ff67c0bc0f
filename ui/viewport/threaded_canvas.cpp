#include "ui/viewport/threaded_canvas.h"

#include "render/headless_context.h"
#include "render/renderer.h"
#include "ui/theme/theme.h"

#include <QElapsedTimer>
#include <QPainter>

namespace ember {

struct ThreadedCanvas::Workshop {
    Result<std::unique_ptr<HeadlessContext>> context = HeadlessContext::create();
    Renderer renderer;
};

ThreadedCanvas::ThreadedCanvas(Compose compose, QWidget* parent)
    : Canvas(std::move(compose), parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);

    // An OpenGL context belongs to the thread that created it, so the pool has a single thread that
    // never expires.
    thread_.setMaxThreadCount(1);
    thread_.setExpiryTimeout(-1);
}

ThreadedCanvas::~ThreadedCanvas() {
    redraw(); // Cancels any full-quality render in progress.
    thread_.start([this] { workshop_.reset(); });
    thread_.waitForDone();
}

void ThreadedCanvas::start(Order order) {
    QElapsedTimer clock;
    clock.start();
    thread_.start([this, clock, taken = std::move(order)] {
        QMetaObject::invokeMethod(this, [this, clock, made = draw(taken)] {
            if (made && !isAbandoned()) {
                picture_ = *made;
                picture_.setDevicePixelRatio(devicePixelRatioF());
            }
            update();
            finish(made ? Result<>() : made.error(),
                   static_cast<double>(clock.nsecsElapsed()) * 1e-9);
        });
    });
}

Result<QImage> ThreadedCanvas::draw(const Order& order) {
    if (!workshop_)
        workshop_ = std::make_unique<Workshop>();
    if (!workshop_->context)
        return workshop_->context.error();

    // Qt upscales a reduced-resolution image much faster than software OpenGL does.
    const Result<Image> image = workshop_->renderer.capture(*order.frame, order.shot);
    if (!image)
        return image.error();
    return QImage(&image->pixels.front().x, image->width, image->height, QImage::Format_RGBX8888)
        .convertToFormat(QImage::Format_RGB32)
        .scaled(order.shot.size.x, order.shot.size.y, Qt::IgnoreAspectRatio,
                Qt::SmoothTransformation);
}

void ThreadedCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (picture_.isNull())
        painter.fillRect(rect(), theme::window);
    else
        painter.drawImage(rect(), picture_);
}

} // namespace ember
