#pragma once

#include "ui/session/command_registry.h"
#include "ui/session/session.h"
#include "ui/widgets/keyboard_grab.h"

#include <QTreeWidget>

namespace ember::ui {

/// The scene's objects as a tree: select, rename, hide, solo, and drag to reparent or reorder.
class Outliner : public QTreeWidget {
    Q_OBJECT

public:
    enum Column { NameColumn, SoloColumn, VisibilityColumn };

    Outliner(Session& session, CommandRegistry& commands);

    QSize sizeHint() const override { return {232, 260}; }

    /// In the coordinates of the tree's `viewport()` widget.
    QRect cellRect(const model::ObjectId& id, Column column) const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Where dragged objects would land.
    struct DropTarget {
        model::ObjectId parent;
        model::ObjectId nextSibling; ///< The sibling to insert before; empty to append.
        QRect indicator;
    };

    void syncFromSession();
    void rebuild();
    void refreshItems();
    void pullSelection();
    void pushSelection();
    bool isSelectedInSession(const QTreeWidgetItem* item) const;
    void rename(const QTreeWidgetItem& item);
    bool toggleAt(QPoint point);
    std::optional<DropTarget> dropTargetAt(QPoint point) const;
    void endDrag();

    Session& session_;
    CommandRegistry& commands_;
    /// Each object, its parent and the rig whose joints are listed under it.
    using Hierarchy = std::vector<std::tuple<model::ObjectId, model::ObjectId, rigs::RigPtr>>;
    Hierarchy hierarchy_;
    authoring::JointNames shownJoints_; ///< The selected joints that the tree shows.
    std::map<model::ObjectId, QTreeWidgetItem*> items_;
    bool isSyncing_ = false;

    KeyboardGrab gesture_;
    std::optional<QPoint> pressPosition_;
    std::optional<DropTarget> dropTarget_;
};

} // namespace ember::ui
