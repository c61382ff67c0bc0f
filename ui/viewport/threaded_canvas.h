#pragma once

#include "ui/viewport/canvas.h"

#include <QThreadPool>

namespace ember {

/// The canvas for software OpenGL, where an image can take seconds. It renders on a worker thread,
/// and the window only copies the result.
class ThreadedCanvas : public Canvas {
public:
    ThreadedCanvas(Compose compose, QWidget* parent);
    ~ThreadedCanvas() override;

private:
    struct Workshop;

    void start(Order order) override;
    Result<QImage> draw(const Order& order);
    void paintEvent(QPaintEvent* event) override;

    QImage picture_;
    std::unique_ptr<Workshop> workshop_; ///< Accessed only on the render thread.
    QThreadPool thread_;
};

} // namespace ember
