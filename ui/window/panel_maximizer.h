#pragma once

#include <QMainWindow>

namespace ember::ui {

/// Lets one panel fill the window, and brings the others back.
class PanelMaximizer {
public:
    explicit PanelMaximizer(QMainWindow& window) : window_(window) {}

    bool isActive() const { return !savedLayout_.isEmpty(); }

    /// Maximises the panel under the mouse, or the viewport if there is none; or restores the
    /// layout.
    void toggle();
    void restore();

private:
    QMainWindow& window_;
    QByteArray savedLayout_;
};

} // namespace ember::ui
