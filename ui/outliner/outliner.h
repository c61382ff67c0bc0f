#pragma once

#include "ui/session/commands.h"
#include "ui/session/session.h"
#include "ui/widgets/gesture.h"

#include <QTreeWidget>

namespace ember {

/// The scene's objects as a tree: select, rename, hide, solo, and drag to reparent or reorder.
class Outliner : public QTreeWidget {
    Q_OBJECT

public:
    enum Column { NameColumn, SoloColumn, EyeColumn };

    Outliner(Session& session, Commands& commands);

    QSize sizeHint() const override { return {232, 260}; }

    /// In the coordinates of the tree's `viewport()` widget.
    QRect cellOf(const ObjectId& id, Column column) const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Where dragged objects would land.
    struct Drop {
        ObjectId parent;
        ObjectId next; ///< The sibling to insert before; empty to append.
        QRect mark;
    };

    void follow();
    void rebuild();
    void refreshItems();
    void showSelection();
    void pushSelection();
    void rename(const QTreeWidgetItem& item);
    bool toggleAt(QPoint point);
    std::optional<Drop> dropAt(QPoint point) const;
    void endDrag();

    Session& session_;
    Commands& commands_;
    std::vector<std::pair<ObjectId, ObjectId>> hierarchy_;
    std::map<ObjectId, QTreeWidgetItem*> items_;
    bool following_ = false;

    Gesture gesture_;
    std::optional<QPoint> pressed_;
    std::optional<Drop> drop_;
};

} // namespace ember
