#pragma once

#include "ui/library/categories.h"
#include "ui/library/preset_preview.h"

#include <QListWidget>

class QComboBox;

namespace ember::ui {

/// A grid of scene thumbnails. Hovering over a thumbnail plays a preview of its scene.
class SceneThumbnailGrid : public QListWidget {
public:
    SceneThumbnailGrid();
    ~SceneThumbnailGrid() override;

    void setScenes(const std::vector<SceneCategory>& categories);

    /// A menu that shows one category or all of them, for the owner to place.
    QComboBox* categoryBox() const { return categoryBox_; }

    /// Shows the scenes that have all the words or, with no words, those of the chosen category.
    /// Returns false if no scene remains.
    bool filter(const QString& words);

    static SceneEntry entryOf(const QListWidgetItem& item);

protected:
    bool viewportEvent(QEvent* event) override;
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;

private:
    /// Requests the thumbnails of the visible tiles, once each.
    void requestThumbnails();
    void setHoveredItem(QListWidgetItem* item);
    void playHovered();

    PresetRenderer renderer_;
    PresetPreview* preview_;
    QComboBox* categoryBox_;
    QListWidgetItem* hovered_ = nullptr;
    QTimer hoverTimer_;
};

} // namespace ember::ui
