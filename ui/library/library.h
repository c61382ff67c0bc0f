#pragma once

#include "ui/library/scene_tiles.h"
#include "ui/session/commands.h"

class QLineEdit;

namespace ember {

/// The bundled and user presets, as thumbnails to search, preview and drag into the scene.
class Library : public QWidget {
    Q_OBJECT

public:
    Library(Session& session, Commands& commands);

    QSize sizeHint() const override { return {238, 340}; }

private:
    void reload();
    void filter();
    void saveSelection();
    void showMenu(QPoint point);

    Session& session_;
    QLineEdit* search_;
    SceneTiles* list_;
    QWidget* nothingFound_;
};

} // namespace ember
