#include "ui/viewport/canvas.h"

#include <QOpenGLContext>

namespace ember {

bool hasOpenGl() {
    QOpenGLContext context;
    return context.create() && !context.isOpenGLES() &&
           context.format().version() >= qMakePair(3, 3);
}

Canvas::Canvas(Draw draw, QWidget* parent) : QOpenGLWidget(parent), draw_(std::move(draw)) {}

Canvas::~Canvas() {
    release();
}

void Canvas::initializeGL() {
    renderer_ = std::make_unique<Renderer>();
    contextWatch_ = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::release);
}

void Canvas::paintGL() {
    const QSize pixels = size() * devicePixelRatioF();
    draw_(*renderer_, {pixels.width(), pixels.height()}, defaultFramebufferObject());
}

void Canvas::release() {
    disconnect(contextWatch_);
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

} // namespace ember
