#pragma once

#include "ui/inspector/fields.h"
#include "ui/over_life/over_life_strip.h"
#include "ui/session/command_registry.h"

#include <QListWidget>

class QScrollArea;

namespace ember::ui {

/// Makes an inspector field for a curve or gradient, with buttons to make it random between two and
/// to open it in the full editor.
Field makeOverLifeField(const PropertyBinding& binding);

/// The Over life tab: lists the active object's curves and gradients, and shows the chosen one at
/// full size.
class OverLifeEditor : public QWidget {
    Q_OBJECT

public:
    OverLifeEditor(Session& session, CommandRegistry& commands);

    void selectProperty(const std::string& path);

protected:
    void showEvent(QShowEvent* /*event*/) override { syncWithSession(); }

private:
    void syncWithSession();
    void rebuildPage();
    QWidget* makePointBar(const PropertyBinding& binding);

    Session& session_;
    QListWidget* list_;
    QScrollArea* page_;
    OverLifeStrip* strip_ = nullptr;
    std::vector<model::PropertyPath> paths_;
    std::string selectedPath_ = "size_over_life";
};

} // namespace ember::ui
