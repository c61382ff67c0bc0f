#include "ui/window/panel_maximizer.h"

#include <QDockWidget>

namespace ember::ui {

void PanelMaximizer::toggle() {
    if (isActive())
        return restore();
    savedLayout_ = window_.saveState();
    const QList<QDockWidget*> docks = window_.findChildren<QDockWidget*>();
    const auto chosen = std::ranges::find_if(docks, &QWidget::underMouse);
    for (QDockWidget* dock : docks)
        dock->setVisible(chosen != docks.end() && dock == *chosen);
    window_.centralWidget()->setVisible(chosen == docks.end());
}

void PanelMaximizer::restore() {
    if (!isActive())
        return;
    window_.centralWidget()->show();
    window_.restoreState(std::exchange(savedLayout_, {}));
}

} // namespace ember::ui
