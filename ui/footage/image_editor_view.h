#pragma once

#include "authoring/image_editor_layout.h"
#include "ui/footage/footage_image_loader.h"
#include "ui/session/session.h"
#include "ui/widgets/drag_tool.h"

#include <QWidget>

namespace ember::ui {

/// Shows an image editor's panes side by side, with draggable points on their images.
class ImageEditorView : public QWidget {
    Q_OBJECT

public:
    ImageEditorView(Session& session, const authoring::ImageEditorLayout& editorLayout);

    /// Maps a pane's image space to widget pixels.
    QTransform paneTransform(std::size_t pane) const;
    bool isLoaded() const { return isLoaded_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QRectF paneRect(std::size_t pane) const;
    QSizeF imageExtent(std::size_t pane) const;
    std::size_t paneAt(QPointF point) const;
    glm::dvec2 toImageSpace(std::size_t pane, QPointF point) const;
    std::optional<std::size_t> pinAt(QPointF point) const;

    void paintPane(QPainter& painter, std::size_t pane);
    void paintLabels(QPainter& painter, std::size_t pane) const;
    void startPinDrag(std::size_t index, QPointF from);
    void startDrawing(QPointF from);

    Session& session_;
    const authoring::ImageEditorLayout& editorLayout_;
    FootageImageLoader loader_{image::Footage::Detail::Full, 4};
    std::map<std::size_t, QImage> images_; ///< The most recently loaded image of each pane.
    bool isLoaded_ = false;
    double zoom_ = 1;
    QPointF pan_;
    DragToolController tools_;
};

} // namespace ember::ui
