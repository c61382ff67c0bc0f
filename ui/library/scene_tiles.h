#pragma once

#include "ui/library/preset_preview.h"

#include <QListWidget>

namespace ember {

/// A grid of scene thumbnails. Hovering over a thumbnail plays a preview of its scene.
class SceneTiles : public QListWidget {
public:
    SceneTiles();
    ~SceneTiles() override;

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
    void hover(QListWidgetItem* item);
    void playHovered();

    PresetPainter painter_;
    PresetPreview* preview_;
    QListWidgetItem* hovered_ = nullptr;
    QTimer hoverTimer_;
};

} // namespace ember
