#pragma once

#include "ui/session/commands.h"
#include "ui/states/state_diagram.h"
#include "ui/states/state_watch.h"
#include "ui/widgets/drag_tool.h"

#include <QTransform>

class QPushButton;

namespace ember {

/// The States panel: a machine's states as boxes and its transitions as arrows, lit by where the
/// watched character is at the playhead. The inspector edits whichever is selected.
class StateGraph : public QWidget {
public:
    StateGraph(Session& session, StateWatch& watch, Commands& commands);

    const StateDiagram& diagram() const { return diagram_; }

    /// From the diagram to the widget.
    const QTransform& view() const { return view_; }

    /// What is amiss with an entry, such as "states.2"; empty if nothing is.
    QString warningAt(const std::string& path) const;
    bool isLit(const StateDiagram::Box& box) const;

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
    class WireTool;
    using MachineEdit = std::function<std::string(Object&)>;

    void follow();
    void fit();
    QPointF inDiagram(QPointF point) const { return view_.inverted().map(point); }

    /// Of the entry under a point of the widget; empty if there is none.
    std::string pathAt(QPointF point) const;
    bool isSelected(const std::string& path) const;

    /// One undo step. It selects the entry whose path the edit returns.
    void edit(const QString& label, const MachineEdit& change);
    void addMachine();
    void addStateAt(QPointF place, int parent);
    void connectTo(int from, QPointF place);
    void removeSelected();
    void startMoving(int state, QPointF from);
    void popUpMenu(QPointF point);

    void paintBox(QPainter& painter, const StateDiagram::Box& box) const;
    void paintArrow(QPainter& painter, const StateDiagram::Arrow& arrow) const;

    Session& session_;
    StateWatch& watch_;
    QPushButton* adder_;
    ToolRunner tools_;

    DocumentPtr drawn_; ///< What the diagram was made from.
    ObjectId machine_;
    StateDiagram diagram_;
    Journal lit_;
    QTransform view_;
    bool fits_ = true;
};

} // namespace ember
