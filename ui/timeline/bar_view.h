#pragma once

#include "ui/timeline/channel_list.h"
#include "ui/timeline/time_axis.h"
#include "ui/widgets/drag_tool.h"

namespace ember::ui {

/// The bars of emitters, effects and groups, on their rows of the dope sheet.
class BarView {
public:
    /// What is under the pointer. The ends of a bar trim it or, for a group, stretch it.
    struct Hit {
        enum class Part { Body, Start, End, Burst };

        authoring::BarItem item;
        Part part = Part::Body;
    };

    BarView(Session& session, const TimeAxis& axis, const ChannelList& list)
        : session_(session), axis_(axis), list_(list) {}

    /// Bursts are hit in the upper half of a row, so that a bar's ends can be reached under them.
    std::optional<Hit> hitAt(QPointF point) const;

    /// The bars whose starts are inside a box, and the other bars' bursts that are.
    authoring::BarSelection itemsIn(const QRectF& box) const;
    authoring::BarSelection allItems() const;

    std::unique_ptr<DragTool> makeEndTool(const Hit& hit, QPointF from) const;

    /// Adds a burst to the emitter whose row is under `point`, and returns false if there is none.
    bool addBurstAt(QPointF point) const;

    QString tooltipFor(const Hit& hit) const;
    void paint(QPainter& painter) const;

private:
    /// Null unless the row is that of an object with a bar.
    const authoring::TimelineBar* barOf(const ChannelList::Row* row) const;

    /// An endless bar is drawn to the end of the scene.
    Interval shownSpanOf(const authoring::TimelineBar& bar) const;
    QRectF rectOf(const authoring::TimelineBar& bar, std::size_t row) const;
    double xOf(Ticks time) const;
    Ticks snapped(Ticks time, Qt::KeyboardModifiers modifiers) const;
    void paintBar(QPainter& painter, std::size_t row, const authoring::TimelineBar& bar) const;
    void paintBursts(QPainter& painter, std::size_t row, const authoring::TimelineBar& bar) const;

    Session& session_;
    const TimeAxis& axis_;
    const ChannelList& list_;
};

} // namespace ember::ui
