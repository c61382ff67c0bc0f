#pragma once

#include "ui/viewport/canvas.h"

#include <QThreadPool>

namespace ember::ui {

/// The canvas for software OpenGL, where an image can take seconds. It renders on a worker thread,
/// and the window only copies the result.
class ThreadedCanvas : public Canvas {
public:
    ThreadedCanvas(RequestBuilder buildRequest, QWidget* parent);
    ~ThreadedCanvas() override;

private:
    struct RenderResources;

    void startRender(RenderRequest request) override;
    Result<QImage> renderImage(const RenderRequest& request);
    void paintEvent(QPaintEvent* event) override;

    QImage image_;
    std::unique_ptr<RenderResources> resources_; ///< Accessed only on the render thread.
    QThreadPool renderThread_;
};

} // namespace ember::ui
