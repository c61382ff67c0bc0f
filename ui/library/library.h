#pragma once

#include "ui/library/scene_tiles.h"
#include "ui/session/commands.h"

class QLineEdit;

namespace ember {

/// Ready-made effects and the artist's own, as thumbnails to search, preview and drag in.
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
