#pragma once

#include "ui/session/command_registry.h"
#include "ui/states/state_graph_layout.h"
#include "ui/states/state_machine_watcher.h"
#include "ui/widgets/drag_tool.h"

#include <QTransform>

class QPushButton;

namespace ember::ui {

/// The States panel: shows states as boxes and transitions as arrows, and highlights the watched
/// character's state at the playhead. The inspector edits the selected state or transition.
class StateGraphView : public QWidget {
public:
    StateGraphView(Session& session, StateMachineWatcher& watcher, CommandRegistry& commands);

    const StateGraphLayout& graphLayout() const { return graphLayout_; }

    /// Maps graph coordinates to widget coordinates.
    const QTransform& viewTransform() const { return viewTransform_; }

    /// The warnings for the entry at `path`, such as "states.2"; empty if there are none.
    QString warningAt(const std::string& path) const;
    bool isActiveState(const StateGraphLayout::Box& box) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    class TransitionDragTool;
    using MachineEdit = std::function<std::string(model::Object&)>;

    void syncWithWatcher();
    void autoFit();
    QPointF toGraphSpace(QPointF point) const { return viewTransform_.inverted().map(point); }

    /// The path of the entry under a point in widget coordinates; empty if there is none.
    std::string pathAt(QPointF point) const;
    bool isSelected(const std::string& path) const;

    /// Applies `change` as one undo step, and selects the entry whose path it returns.
    void edit(const QString& label, const MachineEdit& change);
    void addMachine();
    void addStateAt(QPointF graphPoint, int parent);
    void addTransitionTo(int from, QPointF graphPoint);
    void removeSelected();
    void startStateDrag(int state, QPointF from);
    void showContextMenu(QPointF point);

    void paintBox(QPainter& painter, const StateGraphLayout::Box& box) const;
    void paintArrow(QPainter& painter, const StateGraphLayout::Arrow& arrow) const;

    Session& session_;
    StateMachineWatcher& watcher_;
    QPushButton* addMachineButton_;
    DragToolController tools_;

    model::DocumentPtr layoutSnapshot_; ///< The snapshot that the layout was built from.
    model::ObjectId machine_;
    StateGraphLayout graphLayout_;
    sim::StateHistory activeVisit_;
    QTransform viewTransform_;
    bool autoFits_ = true;
};

} // namespace ember::ui
