#pragma once

#include "ui/viewport/canvas.h"

#include <QThreadPool>

namespace ember {

/// For OpenGL in software, where a picture can take seconds: it draws on a thread of its own, and
/// the window only copies the result.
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
    std::unique_ptr<Workshop> workshop_; ///< Only the thread touches it.
    QThreadPool thread_;
};

} // namespace ember
