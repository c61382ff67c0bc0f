#pragma once

#include "authoring/easel.h"
#include "ui/footage/picture_loader.h"
#include "ui/session/session.h"
#include "ui/widgets/drag_tool.h"

#include <QWidget>

namespace ember {

/// Shows a stop motion's photographs in a row, for reordering them and setting their holds.
class FilmStrip : public QWidget {
    Q_OBJECT

public:
    FilmStrip(Session& session, const Easel& easel);

    QRectF cellOf(std::size_t cel) const;

    /// The button that lengthens a hold, or the one that shortens it.
    QRectF buttonOf(std::size_t cel, bool lengthens) const;

    /// Scrolls to the photograph at the playhead.
    void followPlayhead();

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
    const Easel& easel_;
    PictureLoader loader_{Footage::Detail::Small, 200};
    double scroll_ = 0;
    ToolRunner tools_;
};

} // namespace ember
