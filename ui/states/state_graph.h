#pragma once

#include "ui/session/commands.h"
#include "ui/states/state_diagram.h"
#include "ui/states/state_watch.h"
#include "ui/widgets/drag_tool.h"

#include <QTransform>

class QPushButton;

namespace ember {

/// The States panel: shows states as boxes and transitions as arrows, and highlights the watched
/// character's state at the playhead. The inspector edits the selected state or transition.
class StateGraph : public QWidget {
public:
    StateGraph(Session& session, StateWatch& watch, Commands& commands);

    const StateDiagram& diagram() const { return diagram_; }

    /// Maps graph coordinates to widget coordinates.
    const QTransform& view() const { return view_; }

    /// The warnings for the entry at `path`, such as "states.2"; empty if there are none.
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

    /// The path of the entry under a point in widget coordinates; empty if there is none.
    std::string pathAt(QPointF point) const;
    bool isSelected(const std::string& path) const;

    /// Applies `change` as one undo step, and selects the entry whose path it returns.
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

    DocumentPtr drawn_; ///< The snapshot that the layout was built from.
    ObjectId machine_;
    StateDiagram diagram_;
    Journal lit_;
    QTransform view_;
    bool fits_ = true;
};

} // namespace ember
