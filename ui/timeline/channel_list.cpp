#include "ui/timeline/channel_list.h"

#include "ui/theme/theme.h"
#include "ui/widgets/search.h"

#include <QPainter>

namespace ember::ui {
namespace {

constexpr double channelRowHeight = 20;

/// The width of the column that holds a row's collapse arrow or colour chip.
constexpr double channelControlWidth = 40;

/// An object's tracks in the order of its properties.
std::vector<ListedTrack> listTracks(const model::Object& object) {
    std::vector<ListedTrack> tracks;
    for (const auto& [path, channel] : object.channels())
        tracks.push_back({{object.id, path}, channel.propertyPath, channel.track});
    std::stable_sort(tracks.begin(), tracks.end(), [](const ListedTrack& a, const ListedTrack& b) {
        return a.propertyPath.precedes(b.propertyPath);
    });

    // A list property is evaluated once for all of its tracks.
    const model::Property* root = nullptr;
    model::Value rootValue;
    for (ListedTrack& track : tracks) {
        if (root != &track.propertyPath.root()) {
            root = &track.propertyPath.root();
            rootValue = object.value(model::PropertyPath(*root));
        }
        track.label = QString::fromStdString(root->type == model::ValueType::List
                                                 ? track.propertyPath.labelWithTitles(rootValue)
                                                 : track.propertyPath.label());
    }
    return tracks;
}

} // namespace

QColor ListedTrack::color(int component) const {
    const bool hasAxes = propertyPath.property().type == model::ValueType::Vector ||
                         propertyPath.property().type == model::ValueType::Rgba;
    if (track->componentCount() > 1)
        return theme::axisColor(component);
    return theme::axisColor(hasAxes ? propertyPath.component().value_or(3) : 3);
}

void ChannelList::rebuild() {
    tracks_.clear();
    rows_.clear();
    const model::Document& document = session_.keyedDocument();
    for (const model::ObjectPtr& object : document.objects()) {
        if (onlySelected && !session_.isSelected(object->id))
            continue;
        for (ListedTrack& track : listTracks(*object)) {
            if (matchesSearch(QString::fromStdString(object->displayName()) + ' ' + track.label,
                              filter))
                tracks_.push_back(std::move(track));
        }
    }

    for (auto first = tracks_.begin(); first != tracks_.end();) {
        const model::Object& object = document.at(first->ref.object);
        const auto last = std::find_if(first, tracks_.end(), [&](const ListedTrack& track) {
            return track.ref.object != object.id;
        });
        rows_.push_back({QString::fromStdString(object.displayName()),
                         QString::fromStdString(model::iconOf(object)),
                         object.id,
                         {first, last}});
        for (; first != last; ++first) {
            if (!collapsed_.contains(object.id))
                rows_.push_back({first->label, {}, object.id, {first, 1}});
        }
    }
    scroll(0);
}

double ChannelList::rowCentreY(std::size_t row) const {
    return area.top() + (static_cast<double>(row) + 0.5) * channelRowHeight - scrollOffset_;
}

const ChannelList::Row* ChannelList::rowAt(double y) const {
    const double index = std::floor((y - area.top() + scrollOffset_) / channelRowHeight);
    return index >= 0 && index < static_cast<double>(rows_.size())
               ? &rows_[static_cast<std::size_t>(index)]
               : nullptr;
}

std::pair<std::size_t, std::size_t> ChannelList::visibleRows() const {
    return {
        static_cast<std::size_t>(scrollOffset_ / channelRowHeight),
        std::min(rows_.size(),
                 static_cast<std::size_t>((scrollOffset_ + area.height()) / channelRowHeight) + 1)};
}

void ChannelList::scroll(double pixels) {
    const double overflow = static_cast<double>(rows_.size()) * channelRowHeight - area.height();
    scrollOffset_ = std::round(std::clamp(scrollOffset_ - pixels, 0.0, std::max(overflow, 0.0)));
}

void ChannelList::handleClick(QPointF point, bool extendsSelection) {
    const Row* row = rowAt(point.y());
    if (!row)
        return;

    const bool onControl =
        point.x() - area.left() < (row->isObject() ? channelControlWidth / 2 : channelControlWidth);
    if (onControl && row->isObject()) {
        if (collapsed_.erase(row->object) == 0)
            collapsed_.insert(row->object);
        rebuild();
    } else if (onControl) {
        if (hiddenCurves_.erase(row->tracks[0].ref) == 0)
            hiddenCurves_.insert(row->tracks[0].ref);
    } else {
        const model::ObjectId object = row->object;
        model::KeySelection keys =
            extendsSelection ? session_.selectedKeys() : model::KeySelection();
        mergeKeySelection(keys, allKeysOf(row->tracks));
        session_.selectKeys(std::move(keys));
        if (!extendsSelection)
            session_.select({object});
    }
}

void ChannelList::paint(QPainter& painter) const {
    painter.save();
    painter.setClipRect(area);
    painter.fillRect(area, theme::panel);
    const auto [first, last] = visibleRows();
    for (std::size_t i = first; i < last; ++i) {
        const Row& row = rows_[i];
        const QRectF box(area.left(), rowCentreY(i) - channelRowHeight / 2, area.width(),
                         channelRowHeight);
        const QPoint middle = QPointF(area.left(), rowCentreY(i)).toPoint();
        if (row.isObject()) {
            painter.fillRect(box, session_.isSelected(row.object)
                                      ? theme::selection
                                      : theme::mixColors(theme::panel, theme::field, 0.6));
            theme::icon(collapsed_.contains(row.object) ? "closed" : "open")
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

        const bool isHighlighted =
            row.isObject() || session_.selectedKeys().contains(row.tracks[0].ref);
        const QRectF text = box.adjusted(channelControlWidth, 0, -theme::gap, 0);
        painter.setPen(isHighlighted ? theme::text : theme::dimText);
        painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(row.label, Qt::ElideRight,
                                                          static_cast<int>(text.width())));
    }

    const double visibleFraction =
        area.height() / (static_cast<double>(rows_.size()) * channelRowHeight);
    if (visibleFraction < 1)
        painter.fillRect(QRectF(area.right() - 4, area.top() + scrollOffset_ * visibleFraction, 3,
                                std::max(8.0, area.height() * visibleFraction)),
                         theme::dimText);
    painter.restore();
}

model::KeySelection allKeysOf(std::span<const ListedTrack> tracks) {
    model::KeySelection keys;
    for (const ListedTrack& listed : tracks)
        keys[listed.ref] = model::keyTimesOf(*listed.track);
    return keys;
}

void mergeKeySelection(model::KeySelection& keys, const model::KeySelection& more) {
    for (const auto& [track, times] : more)
        keys[track].insert(times.begin(), times.end());
}

} // namespace ember::ui
