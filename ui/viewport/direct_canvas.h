#pragma once

#include "ui/viewport/canvas.h"

namespace ember::ui {

/// The canvas for hardware OpenGL. It renders straight into the window, with no readback.
class DirectCanvas : public Canvas {
public:
    DirectCanvas(RequestBuilder buildRequest, QWidget* parent);
    ~DirectCanvas() override;

private:
    class GlSurface;

    void startRender(RenderRequest request) override;

    GlSurface* surface_;
};

} // namespace ember::ui
