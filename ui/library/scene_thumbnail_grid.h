#pragma once

#include "ui/library/preset_preview.h"

#include <QListWidget>

namespace ember::ui {

/// A grid of scene thumbnails. Hovering over a thumbnail plays a preview of its scene.
class SceneThumbnailGrid : public QListWidget {
public:
    SceneThumbnailGrid();
    ~SceneThumbnailGrid() override;

    void setScenes(const std::vector<SceneEntry>& scenes);

    /// Hides the scenes that lack any of the words. Returns false if no scene remains.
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
    QListWidgetItem* hovered_ = nullptr;
    QTimer hoverTimer_;
};

} // namespace ember::ui
