#pragma once

#include "authoring/image_editor_layout.h"
#include "ui/footage/footage_image_loader.h"
#include "ui/session/session.h"
#include "ui/widgets/drag_tool.h"

#include <QWidget>

namespace ember::ui {

/// Shows a stop motion's photographs in a row, for reordering them and setting their holds.
class FilmStrip : public QWidget {
    Q_OBJECT

public:
    FilmStrip(Session& session, const authoring::ImageEditorLayout& editorLayout);

    QRectF cellRect(std::size_t cel) const;

    /// The button that lengthens a hold, or the one that shortens it.
    QRectF holdButtonRect(std::size_t cel, bool lengthens) const;

    /// Scrolls to the photograph at the playhead.
    void scrollToPlayhead();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    std::size_t celAt(QPointF point) const;
    std::size_t currentCel() const;
    void scrollTo(double pixels);

    Session& session_;
    const authoring::ImageEditorLayout& editorLayout_;
    FootageImageLoader loader_{image::Footage::Detail::Thumbnail, 200};
    double scroll_ = 0;
    DragToolController tools_;
};

} // namespace ember::ui
