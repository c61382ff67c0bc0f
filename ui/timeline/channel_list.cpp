#include "ui/timeline/channel_list.h"

#include "ui/theme/theme.h"
#include "ui/widgets/search.h"

#include <QPainter>

namespace ember {
namespace {

constexpr double rowPixels = 20;

/// The width of the column that holds a row's collapse arrow or colour chip.
constexpr double controlPixels = 40;

/// An object's tracks in the order of its properties.
std::vector<ListedTrack> tracksOf(const Object& object) {
    std::vector<ListedTrack> tracks;
    for (const auto& [path, channel] : object.channels())
        tracks.push_back({{object.id, path}, channel.slot, channel.track});
    std::stable_sort(tracks.begin(), tracks.end(), [](const ListedTrack& a, const ListedTrack& b) {
        return a.slot.precedes(b.slot);
    });

    // A list property is evaluated once for all of its tracks.
    const Property* root = nullptr;
    Value whole;
    for (ListedTrack& track : tracks) {
        if (root != &track.slot.root()) {
            root = &track.slot.root();
            whole = object.value(Slot(*root));
        }
        track.label = QString::fromStdString(
            root->type == ValueType::List ? track.slot.labelWithin(whole) : track.slot.label());
    }
    return tracks;
}

} // namespace

QColor ListedTrack::color(int component) const {
    const bool hasAxes =
        slot.property().type == ValueType::Vector || slot.property().type == ValueType::Rgba;
    if (track->width() > 1)
        return theme::axisColor(component);
    return theme::axisColor(hasAxes ? slot.component().value_or(3) : 3);
}

void ChannelList::rebuild() {
    tracks_.clear();
    rows_.clear();
    const Document& document = session_.keyed();
    for (const ObjectPtr& object : document.objects()) {
        if (onlySelected && !session_.isSelected(object->id))
            continue;
        for (ListedTrack& track : tracksOf(*object)) {
            if (matchesSearch(QString::fromStdString(object->displayName()) + ' ' + track.label,
                              filter))
                tracks_.push_back(std::move(track));
        }
    }

    for (auto first = tracks_.begin(); first != tracks_.end();) {
        const Object& object = document.at(first->ref.object);
        const auto last = std::find_if(first, tracks_.end(), [&](const ListedTrack& track) {
            return track.ref.object != object.id;
        });
        rows_.push_back({QString::fromStdString(object.displayName()),
                         QString::fromStdString(iconOf(object)),
                         object.id,
                         {first, last}});
        for (; first != last; ++first) {
            if (!folded_.contains(object.id))
                rows_.push_back({first->label, {}, object.id, {first, 1}});
        }
    }
    scroll(0);
}

double ChannelList::centreOf(std::size_t row) const {
    return area.top() + (static_cast<double>(row) + 0.5) * rowPixels - scrolled_;
}

const ChannelList::Row* ChannelList::rowAt(double y) const {
    const double index = std::floor((y - area.top() + scrolled_) / rowPixels);
    return index >= 0 && index < static_cast<double>(rows_.size())
               ? &rows_[static_cast<std::size_t>(index)]
               : nullptr;
}

std::pair<std::size_t, std::size_t> ChannelList::rowsInView() const {
    return {static_cast<std::size_t>(scrolled_ / rowPixels),
            std::min(rows_.size(),
                     static_cast<std::size_t>((scrolled_ + area.height()) / rowPixels) + 1)};
}

void ChannelList::scroll(double pixels) {
    const double overflow = static_cast<double>(rows_.size()) * rowPixels - area.height();
    scrolled_ = std::round(std::clamp(scrolled_ - pixels, 0.0, std::max(overflow, 0.0)));
}

void ChannelList::click(QPointF point, bool adds) {
    const Row* row = rowAt(point.y());
    if (!row)
        return;

    const bool onControl =
        point.x() - area.left() < (row->isObject() ? controlPixels / 2 : controlPixels);
    if (onControl && row->isObject()) {
        if (folded_.erase(row->object) == 0)
            folded_.insert(row->object);
        rebuild();
    } else if (onControl) {
        if (hiddenCurves_.erase(row->tracks[0].ref) == 0)
            hiddenCurves_.insert(row->tracks[0].ref);
    } else {
        const ObjectId object = row->object;
        KeySelection keys = adds ? session_.selectedKeys() : KeySelection();
        merge(keys, allKeysOf(row->tracks));
        session_.selectKeys(std::move(keys));
        if (!adds)
            session_.select({object});
    }
}

void ChannelList::paint(QPainter& painter) const {
    painter.save();
    painter.setClipRect(area);
    painter.fillRect(area, theme::panel);
    const auto [first, last] = rowsInView();
    for (std::size_t i = first; i < last; ++i) {
        const Row& row = rows_[i];
        const QRectF box(area.left(), centreOf(i) - rowPixels / 2, area.width(), rowPixels);
        const QPoint middle = QPointF(area.left(), centreOf(i)).toPoint();
        if (row.isObject()) {
            painter.fillRect(box, session_.isSelected(row.object)
                                      ? theme::selection
                                      : theme::mixed(theme::panel, theme::field, 0.6));
            theme::icon(folded_.contains(row.object) ? "closed" : "open")
                .paint(&painter, {middle + QPoint(4, -6), QSize(12, 12)});
            theme::icon(row.icon).paint(&painter, {middle + QPoint(20, -7), QSize(14, 14)});
        } else {
            const QColor color = row.tracks[0].color(3);
            painter.setPen(color);
            painter.setBrush(isCurveHidden(row.tracks[0].ref) ? QBrush() : color);
            painter.drawEllipse(QPointF(middle) + QPointF(27, 0), 3.5, 3.5);
        }

        if (!row.isObject() && !row.tracks[0].track->modifiers().empty())
            theme::icon("modifier").paint(&painter, {middle + QPoint(6, -6), QSize(12, 12)});

        const bool lit = row.isObject() || session_.selectedKeys().contains(row.tracks[0].ref);
        const QRectF text = box.adjusted(controlPixels, 0, -theme::gap, 0);
        painter.setPen(lit ? theme::text : theme::dimText);
        painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(row.label, Qt::ElideRight,
                                                          static_cast<int>(text.width())));
    }

    const double share = area.height() / (static_cast<double>(rows_.size()) * rowPixels);
    if (share < 1)
        painter.fillRect(QRectF(area.right() - 4, area.top() + scrolled_ * share, 3,
                                std::max(8.0, area.height() * share)),
                         theme::dimText);
    painter.restore();
}

KeySelection allKeysOf(std::span<const ListedTrack> tracks) {
    KeySelection keys;
    for (const ListedTrack& listed : tracks)
        keys[listed.ref] = timesOf(*listed.track);
    return keys;
}

void merge(KeySelection& keys, const KeySelection& more) {
    for (const auto& [track, times] : more)
        keys[track].insert(times.begin(), times.end());
}

} // namespace ember
