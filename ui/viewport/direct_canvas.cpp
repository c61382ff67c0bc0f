#include "ui/viewport/direct_canvas.h"

#include "render/renderer.h"
#include "ui/widgets/small_widgets.h"

#include <QBoxLayout>
#include <QOpenGLContext>
#include <QOpenGLWidget>

namespace ember {

class DirectCanvas::Sheet : public QOpenGLWidget {
public:
    explicit Sheet(DirectCanvas& canvas) : canvas_(canvas) {
        connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
            if (const std::optional<Result<>> outcome = std::exchange(outcome_, std::nullopt))
                canvas_.finish(*outcome);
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
        watch_ = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Sheet::release);
    }

    void paintGL() override {
        if (!order_.frame)
            return;
        order_.shot.size = canvas_.pixelSize();
        Result<> drawn = renderer_->draw(*order_.frame, order_.shot, defaultFramebufferObject());
        if (std::exchange(isNew_, false))
            outcome_ = std::move(drawn);
    }

    void release() {
        disconnect(watch_);
        makeCurrent();
        renderer_.reset();
        doneCurrent();
    }

    DirectCanvas& canvas_;
    Order order_;
    bool isNew_ = false;
    std::optional<Result<>> outcome_;
    std::unique_ptr<Renderer> renderer_;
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
