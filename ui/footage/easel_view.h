#pragma once

#include "authoring/easel.h"
#include "ui/footage/picture_loader.h"
#include "ui/session/session.h"
#include "ui/widgets/drag_tool.h"

#include <QWidget>

namespace ember {

/// Shows an image editor's panes side by side, with draggable points on their images.
class EaselView : public QWidget {
    Q_OBJECT

public:
    EaselView(Session& session, const Easel& easel);

    /// Maps a pane's image space to widget pixels.
    QTransform viewOf(std::size_t pane) const;
    bool isLoaded() const { return isLoaded_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QRectF roomOf(std::size_t pane) const;
    QSizeF extentOf(std::size_t pane) const;
    std::size_t paneAt(QPointF point) const;
    glm::dvec2 placeAt(std::size_t pane, QPointF point) const;
    std::optional<std::size_t> pinAt(QPointF point) const;

    void paintPane(QPainter& painter, std::size_t pane);
    void paintLabels(QPainter& painter, std::size_t pane) const;
    void dragPin(std::size_t index, QPointF from);
    void drawFrom(QPointF from);

    Session& session_;
    const Easel& easel_;
    PictureLoader loader_{Footage::Detail::Full, 4};
    std::map<std::size_t, QImage> pictures_; ///< The most recently loaded image of each pane.
    bool isLoaded_ = false;
    double zoom_ = 1;
    QPointF pan_;
    ToolRunner tools_;
};

} // namespace ember
