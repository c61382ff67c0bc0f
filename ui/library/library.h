#pragma once

#include "ui/library/preset_preview.h"
#include "ui/session/commands.h"

class QLineEdit;
class QListWidget;
class QListWidgetItem;

namespace ember {

/// Ready-made effects and the artist's own, as thumbnails to search, preview and drag in.
class Library : public QWidget {
    Q_OBJECT

public:
    Library(Session& session, Commands& commands);
    ~Library() override;

    QSize sizeHint() const override { return {238, 340}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void reload();
    void filter();

    /// Asks for those that are in view, once each.
    void requestThumbnails();
    void hover(QListWidgetItem* item);
    void saveSelection();
    void showMenu(QPoint point);

    Session& session_;
    PresetPainter painter_;
    QLineEdit* search_;
    QListWidget* list_;
    QWidget* nothingFound_;
    PresetPreview* preview_;
    QListWidgetItem* hovered_ = nullptr;
    QTimer hoverTimer_;
};

} // namespace ember
