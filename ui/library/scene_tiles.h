#pragma once

#include "ui/library/preset_preview.h"

#include <QListWidget>

namespace ember {

/// Scenes as thumbnails, each of which plays while the mouse rests on it.
class SceneTiles : public QListWidget {
public:
    SceneTiles();
    ~SceneTiles() override;

    void setScenes(const std::vector<SceneEntry>& scenes);

    /// Hides those that lack any of the words. False if none is left.
    bool filter(const QString& words);

    static SceneEntry entryOf(const QListWidgetItem& item);

protected:
    bool viewportEvent(QEvent* event) override;
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;

private:
    /// Asks for those that are in view, once each.
    void requestThumbnails();
    void hover(QListWidgetItem* item);
    void playHovered();

    PresetPainter painter_;
    PresetPreview* preview_;
    QListWidgetItem* hovered_ = nullptr;
    QTimer hoverTimer_;
};

} // namespace ember
