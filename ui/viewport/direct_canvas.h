#pragma once

#include "ui/viewport/canvas.h"

namespace ember {

/// For a GPU: it draws straight into the window, and reads nothing back.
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
