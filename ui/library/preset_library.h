#pragma once

#include "ui/library/scene_thumbnail_grid.h"
#include "ui/session/command_registry.h"

class QLineEdit;

namespace ember::ui {

/// The bundled and user presets, as thumbnails to search, preview and drag into the scene.
class PresetLibrary : public QWidget {
    Q_OBJECT

public:
    PresetLibrary(Session& session, CommandRegistry& commands);

    QSize sizeHint() const override { return {238, 340}; }

private:
    void reload();
    void filter();
    void saveSelection();
    void showMenu(QPoint point);

    Session& session_;
    QLineEdit* search_;
    SceneThumbnailGrid* list_;
    QWidget* noResultsLabel_;
};

} // namespace ember::ui
