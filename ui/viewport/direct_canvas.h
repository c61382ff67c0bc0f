#pragma once

#include "ui/viewport/canvas.h"

namespace ember {

/// The canvas for hardware OpenGL. It renders straight into the window, with no readback.
class DirectCanvas : public Canvas {
public:
    DirectCanvas(Compose compose, QWidget* parent);
    ~DirectCanvas() override;

private:
    class Sheet;

    void start(Order order) override;

    Sheet* sheet_;
};

} // namespace ember
