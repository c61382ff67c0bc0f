#include "ui/states/state_history_view.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QPainter>

namespace ember::ui {
namespace {

/// A click up to this many pixels before a state change selects that change.
constexpr double stateChangeSnapPixels = 3;

} // namespace

model::ObjectIds StateHistoryView::listedObjects() const {
    model::ObjectIds ids;
    for (const auto& entry : watcher_.histories()) {
        if (!session_.document().findReferenced(entry.first))
            continue;
        if (ids.size() < maxRows)
            ids.push_back(entry.first);
        else if (entry.first == watcher_.watched().object)
            ids.back() = entry.first;
    }
    return ids;
}

int StateHistoryView::height() const {
    return static_cast<int>(listedObjects().size()) * theme::rowHeight;
}

QRectF StateHistoryView::rowRect(std::size_t index) const {
    return {area.left(), area.top() + static_cast<double>(index) * theme::rowHeight, area.width(),
            theme::rowHeight};
}

void StateHistoryView::paint(QPainter& painter) const {
    painter.save();
    painter.fillRect(area, theme::panel);
    const model::ObjectIds ids = listedObjects();
    for (std::size_t i = 0; i < ids.size(); ++i)
        paintRow(painter, ids[i], rowRect(i));
    painter.restore();
}

void StateHistoryView::paintRow(QPainter& painter, const model::ObjectId& id,
                                const QRectF& row) const {
    const sim::ObjectStateHistories& histories = watcher_.histories().at(id);
    const bool isWatched = id == watcher_.watched().object;
    QString name = QString::fromStdString(session_.document().at(id).displayName());
    if (histories.byAgent.size() > 1)
        name += QObject::tr(", agent %1")
                    .arg(isWatched ? watcher_.watched().instanceId.value_or(0) : 0);

    painter.setClipping(false);
    theme::icon("machine").paint(&painter, QRectF(row.left() + 20, row.top() + 4, 14, 14).toRect());
    painter.setPen(isWatched ? theme::text : theme::dimText);
    drawElidedText(painter, {row.left() + 40, row.top(), axis_.area.left() - 44, row.height()},
                   name);

    const QRectF band(axis_.area.left(), row.top(), axis_.area.width(), row.height());
    painter.setClipRect(band);
    painter.fillRect(band, theme::sunken);
    painter.setPen(theme::text);
    const model::Object* machine =
        ai::stateMachineObjectOf(session_.document(), session_.document().at(id));
    const std::optional<ai::CompiledStateMachine> compiled =
        machine ? std::optional(ai::CompiledStateMachine(*ai::stateMachineOf(*machine)))
                : std::nullopt;
    double right = axis_.xOf(histories.until);
    for (sim::StateHistory visit = watcher_.historyOf(id); visit && right > band.left();
         visit = visit->previous) {
        const double left = axis_.xOf(visit->begin);
        const QRectF box =
            QRectF(left, row.top() + 2, std::max(right - left - 1, 1.0), row.height() - 3) & band;
        painter.fillRect(
            box, colorOfState(compiled ? compiled->findState(sim::currentStateOf(visit)).value_or(0)
                                       : 0));
        if (box.width() > 24)
            drawElidedText(painter, box.adjusted(theme::gap, 0, -2, 0),
                           QString::fromStdString(sim::currentStateOf(visit)));
        right = left;
    }
    painter.fillRect(QRectF(std::round(axis_.xOf(session_.time())), row.top(), 1, row.height()),
                     theme::accent);
}

void StateHistoryView::handleClick(QPointF point) const {
    const model::ObjectIds ids = listedObjects();
    const auto row = static_cast<std::size_t>((point.y() - area.top()) / theme::rowHeight);
    if (row >= ids.size())
        return;
    sim::StateHistory visit = watcher_.historyOf(ids[row]);
    if (!visit)
        return;
    while (visit->previous && axis_.xOf(visit->begin) > point.x() + stateChangeSnapPixels)
        visit = visit->previous;
    watcher_.requestReasons(ids[row],
                            point.x() < axis_.area.left() ? session_.time() : visit->begin);
}

} // namespace ember::ui
