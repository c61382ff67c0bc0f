#include "ui/states/state_strips.h"

#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QPainter>

namespace ember {
namespace {

/// A click up to this many pixels before a state change selects that change.
constexpr double changePixels = 3;

} // namespace

ObjectIds StateStrips::listed() const {
    ObjectIds ids;
    for (const auto& entry : watch_.journals()) {
        if (!session_.document().follow(entry.first))
            continue;
        if (ids.size() < mostRows)
            ids.push_back(entry.first);
        else if (entry.first == watch_.watched().object)
            ids.back() = entry.first;
    }
    return ids;
}

int StateStrips::height() const {
    return static_cast<int>(listed().size()) * theme::rowHeight;
}

QRectF StateStrips::rowOf(std::size_t index) const {
    return {area.left(), area.top() + static_cast<double>(index) * theme::rowHeight, area.width(),
            theme::rowHeight};
}

void StateStrips::paint(QPainter& painter) const {
    painter.save();
    painter.fillRect(area, theme::panel);
    const ObjectIds ids = listed();
    for (std::size_t i = 0; i < ids.size(); ++i)
        paintRow(painter, ids[i], rowOf(i));
    painter.restore();
}

void StateStrips::paintRow(QPainter& painter, const ObjectId& id, const QRectF& row) const {
    const ObjectJournals& known = watch_.journals().at(id);
    const bool isWatched = id == watch_.watched().object;
    QString name = QString::fromStdString(session_.document().at(id).displayName());
    if (known.byAgent.size() > 1)
        name += QObject::tr(", agent %1").arg(isWatched ? watch_.watched().member.value_or(0) : 0);

    painter.setClipping(false);
    theme::icon("machine").paint(&painter, QRectF(row.left() + 20, row.top() + 4, 14, 14).toRect());
    painter.setPen(isWatched ? theme::text : theme::dimText);
    writeElided(painter, {row.left() + 40, row.top(), axis_.area.left() - 44, row.height()}, name);

    const QRectF band(axis_.area.left(), row.top(), axis_.area.width(), row.height());
    painter.setClipRect(band);
    painter.fillRect(band, theme::sunken);
    painter.setPen(theme::text);
    const Object* machine = machineObjectOf(session_.document(), session_.document().at(id));
    const std::optional<Wiring> wiring =
        machine ? std::optional(Wiring(*machineIn(*machine))) : std::nullopt;
    double right = axis_.xOf(known.until);
    for (Journal episode = watch_.journalOf(id); episode && right > band.left();
         episode = episode->previous) {
        const double left = axis_.xOf(episode->begin);
        const QRectF box =
            QRectF(left, row.top() + 2, std::max(right - left - 1, 1.0), row.height() - 3) & band;
        painter.fillRect(box,
                         colorOfState(wiring ? wiring->state(stateIn(episode)).value_or(0) : 0));
        if (box.width() > 24)
            writeElided(painter, box.adjusted(theme::gap, 0, -2, 0),
                        QString::fromStdString(stateIn(episode)));
        right = left;
    }
    painter.fillRect(QRectF(std::round(axis_.xOf(session_.time())), row.top(), 1, row.height()),
                     theme::accent);
}

void StateStrips::click(QPointF point) const {
    const ObjectIds ids = listed();
    const auto row = static_cast<std::size_t>((point.y() - area.top()) / theme::rowHeight);
    if (row >= ids.size())
        return;
    Journal episode = watch_.journalOf(ids[row]);
    while (episode->previous && axis_.xOf(episode->begin) > point.x() + changePixels)
        episode = episode->previous;
    watch_.ask(ids[row], point.x() < axis_.area.left() ? session_.time() : episode->begin);
}

} // namespace ember
