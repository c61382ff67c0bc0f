#include "ui/timeline/bar_view.h"

#include "kinds/all_authoring.h"
#include "model/named_objects.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace ember::ui {
namespace {

constexpr double barEndPixels = 4;
constexpr QColor emitterBarColor{0xa8, 0x68, 0x3a};
constexpr QColor effectBarColor{0x4a, 0x82, 0xa8};

void stretchGroup(model::Document& document, const authoring::TimelineBars& bars,
                  const authoring::BarItem& group, Interval from, Interval to) {
    const double factor = toSeconds(to.length()) / toSeconds(from.length());
    if (!(factor > 0))
        return;
    model::changeKeys(document, authoring::keysCarriedBy(document, bars, {group}),
                      [&](curves::Key& key, const model::TrackRef&, const model::Track&) {
                          model::scaleKeyTime(key, from.begin, factor);
                          key.time += to.begin - from.begin;
                      });
    const auto newTimeOf = [&](Ticks time) {
        return to.begin + toTicks(toSeconds(time - from.begin) * factor);
    };
    authoring::retimeBars(kinds::allAuthoring(), document, bars, {group}, newTimeOf, factor);
}

} // namespace

std::optional<BarView::Hit> BarView::hitAt(QPointF point) const {
    const ChannelList::Row* row = axis_.area.contains(point) ? list_.rowAt(point.y()) : nullptr;
    const authoring::TimelineBar* bar = barOf(row);
    if (!row || !bar)
        return std::nullopt;

    const QRectF rect = rectOf(*bar, row - list_.rows().data());
    for (std::size_t i = bar->bursts.size(); point.y() < rect.center().y() && i-- > 0;) {
        if (std::abs(xOf(bar->bursts[i].time) - point.x()) <= barEndPixels)
            return Hit{{row->object, i}, Hit::Part::Burst};
    }

    const bool hasEnds = !bar->isSummary || shownSpanOf(*bar).length() > 0;
    if (hasEnds && std::abs(rect.right() - point.x()) <= barEndPixels)
        return Hit{{row->object}, Hit::Part::End};
    if (hasEnds && std::abs(rect.left() - point.x()) <= barEndPixels)
        return Hit{{row->object}, Hit::Part::Start};
    if (point.x() >= rect.left() && point.x() <= std::max(rect.right(), xOf(bar->timing.finish())))
        return Hit{{row->object}};
    return std::nullopt;
}

authoring::BarSelection BarView::itemsIn(const QRectF& box) const {
    authoring::BarSelection items;
    for (std::size_t row = 0; row < list_.rows().size(); ++row) {
        const authoring::TimelineBar* bar = barOf(&list_.rows()[row]);
        const auto isInside = [&](Ticks time) {
            return box.contains(xOf(time), list_.rowCentreY(row));
        };
        if (bar && isInside(bar->timing.start)) {
            items.insert({list_.rows()[row].object});
            continue;
        }
        for (std::size_t i = 0; bar && i < bar->bursts.size(); ++i) {
            if (isInside(bar->bursts[i].time))
                items.insert({list_.rows()[row].object, i});
        }
    }
    return items;
}

/// The bar of a trigger-only emitter is a delay, which must not move with everything else.
authoring::BarSelection BarView::allItems() const {
    authoring::BarSelection items;
    for (const ChannelList::Row& row : list_.rows()) {
        if (const authoring::TimelineBar* bar = barOf(&row); bar && !bar->timing.waitsForTrigger)
            items.insert({row.object});
    }
    return items;
}

std::unique_ptr<DragTool> BarView::makeEndTool(const Hit& hit, QPointF from) const {
    const authoring::TimelineBars bars = session_.bars();
    const authoring::TimelineBar& bar = bars.at(hit.item.object);
    const Interval span = shownSpanOf(bar);
    const Ticks frame = session_.settings().frameRate().timeOf(1);
    const auto draggedSpan = [=, this](QPointF point, Qt::KeyboardModifiers modifiers) {
        const Ticks moved = axis_.timeAt(point.x()) - axis_.timeAt(from.x());
        const Ticks latestStart = bar.timing.end == distantFuture && !bar.isSummary
                                      ? toTicks(maxSceneSeconds)
                                      : std::max<Ticks>(span.end - frame, 0);
        if (hit.part == Hit::Part::Start)
            return Interval{
                std::clamp<Ticks>(snapped(span.begin + moved, modifiers), 0, latestStart),
                span.end};
        return Interval{span.begin,
                        std::clamp(snapped(span.end + moved, modifiers), span.begin + frame,
                                   span.begin + toTicks(maxSceneSeconds))};
    };

    if (bar.isSummary) {
        return std::make_unique<EditDragTool>(
            session_, QObject::tr("Stretch a group"),
            [=, this](QPointF point, Qt::KeyboardModifiers modifiers) {
                session_.preview([&](model::Document& document) {
                    stretchGroup(document, bars, hit.item, span, draggedSpan(point, modifiers));
                });
            });
    }

    // Trimming the start of a bar that has no duration does not give it one.
    const model::Object& object = session_.document().at(hit.item.object);
    const bool staysOpen = hit.part == Hit::Part::Start &&
                           !kinds::toolOf<authoring::BarEditor>(object)->hasDuration(object);
    return std::make_unique<EditDragTool>(
        session_, QObject::tr("Trim a bar"),
        [=, this](QPointF point, Qt::KeyboardModifiers modifiers) {
            const Interval dragged = draggedSpan(point, modifiers);
            session_.preview([&](model::Document& document) {
                document.modify(hit.item.object, [&](model::Object& trimmed) {
                    kinds::toolOf<authoring::BarEditor>(trimmed)->trim(
                        trimmed, {dragged.begin, staysOpen ? distantFuture : dragged.end});
                });
            });
        });
}

bool BarView::addBurstAt(QPointF point) const {
    const ChannelList::Row* row = axis_.area.contains(point) ? list_.rowAt(point.y()) : nullptr;
    const authoring::TimelineBar* bar = barOf(row);
    if (!bar || bar->isSummary)
        return false;

    const model::ObjectId id = row->object;
    const std::size_t index = bar->bursts.size();
    const Ticks time = snapped(axis_.timeAt(point.x()), {});
    session_.edit(QObject::tr("Add a burst"), [&](model::Document& document) {
        document.modify(id, [&](model::Object& object) {
            kinds::toolOf<authoring::BarEditor>(object)->addBurst(object, time);
        });
    });
    session_.selectBars({{id, index}});
    return !session_.selectedBars().empty();
}

QString BarView::tooltipFor(const Hit& hit) const {
    const authoring::TimelineBar& bar = session_.bars().at(hit.item.object);
    if (hit.part == Hit::Part::Burst)
        return QObject::tr("A burst. Drag to move it, double-click to edit it, or press Delete.");
    if (bar.isSummary)
        return QObject::tr(
            "Drag to move everything in the group, or drag an end to stretch its timing.");
    if (bar.timing.waitsForTrigger)
        return QObject::tr(
            "It waits for an event, so its bar counts from each event. Drag to delay it.");
    if (model::sourcePropertyOf(session_.document().at(hit.item.object).kind()))
        return QObject::tr(
            "Drag to move, drag an end to trim, or double-click to edit the source.");
    return QObject::tr("Drag to move, drag an end to trim, or double-click to add a burst.");
}

void BarView::paint(QPainter& painter) const {
    const auto [first, last] = list_.visibleRows();
    for (std::size_t row = first; row < last; ++row) {
        if (const authoring::TimelineBar* bar = barOf(&list_.rows()[row])) {
            paintBar(painter, row, *bar);
            paintBursts(painter, row, *bar);
        }
    }
}

const authoring::TimelineBar* BarView::barOf(const ChannelList::Row* row) const {
    const auto found = row && row->isObject() && list_.listsBars ? session_.bars().find(row->object)
                                                                 : session_.bars().end();
    return found == session_.bars().end() ? nullptr : &found->second;
}

Interval BarView::shownSpanOf(const authoring::TimelineBar& bar) const {
    const Ticks sceneEnd = std::max(toTicks(session_.settings().duration), bar.timing.start);
    return {bar.timing.start, bar.timing.end == distantFuture ? sceneEnd : bar.timing.end};
}

QRectF BarView::rectOf(const authoring::TimelineBar& bar, std::size_t row) const {
    const Interval span = shownSpanOf(bar);
    const double height = bar.isSummary ? 8 : 14;
    return {xOf(span.begin), list_.rowCentreY(row) - height / 2,
            std::max(xOf(span.end) - xOf(span.begin), 2 * barEndPixels), height};
}

/// Clamped to near the view, because QPainter is slow with huge shapes.
double BarView::xOf(Ticks time) const {
    return std::clamp(axis_.xOf(time), axis_.area.left() - 1e4, axis_.area.right() + 1e4);
}

Ticks BarView::snapped(Ticks time, Qt::KeyboardModifiers modifiers) const {
    return session_.snapsKeys() != modifiers.testFlag(Qt::ControlModifier)
               ? session_.settings().frameRate().snap(time)
               : time;
}

void BarView::paintBar(QPainter& painter, std::size_t row,
                       const authoring::TimelineBar& bar) const {
    const model::Object& object = session_.resolved()->at(list_.rows()[row].object);
    QColor color = bar.isSummary                            ? theme::dimText
                   : model::sourcePropertyOf(object.kind()) ? effectBarColor
                                                            : emitterBarColor;
    if (!object.visibleAt(session_.time()) || !session_.passesSoloFilter(object.id))
        color = theme::mixColors(color, theme::sunken, 0.6);

    const QRectF rect = rectOf(bar, row);
    const bool isEndless = bar.timing.end == distantFuture;
    const double fadeEnd = isEndless ? rect.right() + 8 * barEndPixels : xOf(bar.timing.finish());
    if (fadeEnd > rect.right()) {
        QLinearGradient fade(rect.right(), 0, fadeEnd, 0);
        fade.setColorAt(0, theme::withOpacity(color, isEndless ? 1 : 0.55));
        fade.setColorAt(1, theme::withOpacity(color, isEndless ? 0 : 0.06));
        const double inset = isEndless ? 0 : rect.height() / 7;
        painter.fillRect(QRectF(QPointF(rect.right() - 2, rect.top() + inset),
                                QPointF(fadeEnd, rect.bottom() - inset)),
                         fade);
    }

    const bool isSelected = session_.selectedBars().contains({object.id});
    painter.setPen(isSelected                   ? QPen(theme::accent, 1.5)
                   : bar.timing.waitsForTrigger ? QPen(color)
                                                : QPen(Qt::NoPen));
    painter.setBrush(
        QBrush(color, bar.timing.waitsForTrigger ? Qt::BDiagPattern : Qt::SolidPattern));
    painter.drawRoundedRect(rect, 3, 3);
}

void BarView::paintBursts(QPainter& painter, std::size_t row,
                          const authoring::TimelineBar& bar) const {
    const QRectF rect = rectOf(bar, row);
    for (std::size_t i = 0; i < bar.bursts.size(); ++i) {
        const authoring::BurstTick& burst = bar.bursts[i];
        const bool isSelected = session_.selectedBars().contains({list_.rows()[row].object, i});
        const QColor color = isSelected         ? theme::accent
                             : burst.count == 0 ? theme::dimText
                                                : theme::text;

        // Repeats too close to tell apart are thinned out.
        const auto stride =
            static_cast<std::int64_t>(1 + 3 / (toSeconds(burst.interval) * axis_.pixelsPerSecond));
        const Ticks lastTime =
            burst.count ? axis_.timeAt(axis_.area.right())
                        : std::min(axis_.timeAt(axis_.area.right()), shownSpanOf(bar).end - 1);
        const std::int64_t last = std::min((lastTime - burst.time) / burst.interval,
                                           burst.count.value_or(distantFuture) - 1);
        for (std::int64_t repeat = std::max<std::int64_t>(
                 1, (axis_.timeAt(axis_.area.left()) - burst.time) / burst.interval);
             repeat <= last; repeat += stride)
            painter.fillRect(QRectF(std::round(xOf(burst.time + repeat * burst.interval)),
                                    rect.top(), 1, rect.height() / 2),
                             theme::withOpacity(color, 0.7));

        const QPointF top(std::round(xOf(burst.time)) + 0.5, rect.top() - 2);
        painter.fillRect(QRectF(top.x() - 0.5, top.y(), 1, rect.height() + 2), color);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawPolygon(
            QPolygonF({top - QPointF(4, 0), top + QPointF(4, 0), top + QPointF(0, 6)}));
    }
}

} // namespace ember::ui
