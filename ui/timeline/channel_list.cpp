#include "ui/timeline/channel_list.h"

#include "authoring/joint_tracks.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/search.h"

#include <QPainter>

namespace ember::ui {
namespace {

constexpr double channelRowHeight = 20;

/// The width of the column that holds a row's collapse arrow or colour chip.
constexpr double channelControlWidth = 40;

/// An object's tracks, and its drivers that change over time, in the order of its properties.
std::vector<ListedTrack> listTracks(const model::Object& object, const model::Object& resolved) {
    std::vector<ListedTrack> tracks;
    for (const auto& [path, channel] : object.channels())
        tracks.push_back({{object.id, path}, channel.propertyPath, channel.track});
    for (const auto& [path, channel] : resolved.channels()) {
        if (channel.track->function())
            tracks.push_back({{object.id, path + " driver"}, channel.propertyPath, channel.track});
    }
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
        track.joint = authoring::jointPosedBy(object, track.propertyPath);
    }

    // A joint's tracks go together, after the object's own.
    std::map<std::string, std::size_t> order{{"", 0}};
    for (const ListedTrack& track : tracks)
        order.try_emplace(track.joint, order.size());
    std::ranges::stable_sort(tracks, {},
                             [&](const ListedTrack& track) { return order.at(track.joint); });
    return tracks;
}

/// The scene's settings, then every object with each one's children after it.
std::vector<const model::Object*> inOutlinerOrder(const model::Document& document) {
    std::unordered_map<model::ObjectId, std::vector<const model::Object*>> children;
    for (const model::ObjectPtr& object : document.objects())
        children[object->identity.parent].push_back(object.get());

    std::vector<const model::Object*> ordered;
    for (std::vector pending{&document.scene()}; !pending.empty();) {
        ordered.push_back(pending.back());
        pending.pop_back();
        if (const auto found = children.find(ordered.back()->id); found != children.end())
            pending.insert(pending.end(), found->second.rbegin(), found->second.rend());
    }
    return ordered;
}

QString channelNameOf(const model::Object& object) {
    return object.id == model::sceneId ? QObject::tr("Scene")
                                       : QString::fromStdString(object.displayName());
}

} // namespace

QColor ListedTrack::color(int component) const {
    if (isDriver() && track->componentCount() == 1)
        return theme::driven;
    const bool hasAxes = propertyPath.property().type == model::ValueType::Vector ||
                         propertyPath.property().type == model::ValueType::Rgba;
    if (track->componentCount() > 1)
        return theme::axisColor(component);
    return theme::axisColor(hasAxes ? propertyPath.component().value_or(3) : 3);
}

void ChannelList::rebuild() {
    tracks_.clear();
    rows_.clear();

    // Rows point into `tracks_`, so they are made once it is complete.
    const model::Document& document = session_.keyedDocument();
    std::vector<std::pair<const model::Object*, std::size_t>> trackCounts;
    for (const model::Object* object : inOutlinerOrder(document)) {
        if (onlySelected && !session_.isSelected(object->id))
            continue;
        const std::size_t before = tracks_.size();
        for (ListedTrack& track : listTracks(*object, session_.resolved()->at(object->id))) {
            if (matchesSearch(channelNameOf(*object) + ' ' + track.label, filter))
                tracks_.push_back(std::move(track));
        }
        const bool hasSelectedJoints =
            object->id == session_.focus().object && !session_.selectedJoints().empty();
        if (tracks_.size() > before || hasSelectedJoints ||
            (listsBars && session_.bars().contains(object->id) &&
             matchesSearch(channelNameOf(*object), filter)))
            trackCounts.emplace_back(object, tracks_.size() - before);
    }

    std::set<model::ObjectId> listed;
    std::span<const ListedTrack> remaining = tracks_;
    for (const auto& [object, count] : trackCounts) {
        const std::span<const ListedTrack> own = remaining.first(count);
        remaining = remaining.subspan(count);
        int depth = 0;
        bool isFolded = false;
        for (const model::Object* parent = document.parentOf(*object); parent;
             parent = document.parentOf(*parent)) {
            depth += listed.contains(parent->id) ? 1 : 0;
            isFolded |= listed.contains(parent->id) && collapsed_.contains(parent->id);
        }
        listed.insert(object->id);
        if (isFolded)
            continue;

        rows_.push_back({channelNameOf(*object),
                         object->id == model::sceneId
                             ? "scene"
                             : QString::fromStdString(model::iconOf(*object)),
                         object->id, own, depth});
        if (!collapsed_.contains(object->id))
            addTrackRows(object->id, own, depth);
    }
    scroll(0);
}

void ChannelList::addTrackRows(const model::ObjectId& object, std::span<const ListedTrack> tracks,
                               int depth) {
    authoring::JointNames unkeyed =
        object == session_.focus().object ? session_.selectedJoints() : authoring::JointNames();
    while (!tracks.empty()) {
        const std::string& joint = tracks.front().joint;
        const std::span<const ListedTrack> group(
            tracks.begin(), std::ranges::find_if(tracks, [&](const ListedTrack& track) {
                return track.joint != joint;
            }));
        tracks = tracks.subspan(group.size());
        if (!joint.empty())
            rows_.push_back(
                {QString::fromStdString(joint), "bone", object, group, depth + 1, joint});
        for (std::size_t i = 0;
             i < group.size() && (joint.empty() || expandedJoints_.contains({object, joint})); ++i)
            rows_.push_back(
                {group[i].label, {}, object, group.subspan(i, 1), depth + (joint.empty() ? 0 : 1)});
        std::erase(unkeyed, joint);
    }
    for (const std::string& joint : unkeyed)
        rows_.push_back({QString::fromStdString(joint), "bone", object, {}, depth + 1, joint});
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

void ChannelList::scrollTo(const model::ObjectId& object) {
    const std::string joint =
        session_.selectedJoints().empty() ? "" : session_.selectedJoints().back();
    const auto first = std::ranges::find_if(
        rows_, [&](const Row& row) { return row.object == object && row.joint == joint; });
    const auto end = std::find_if(first, rows_.end(), [&](const Row& row) {
        return row.object != object || (!joint.empty() && row.joint != joint);
    });
    if (first == end)
        return;
    const double top = static_cast<double>(first - rows_.begin()) * channelRowHeight;
    const double bottom = static_cast<double>(end - rows_.begin()) * channelRowHeight;
    if (top + channelRowHeight > scrollOffset_ + area.height() || bottom <= scrollOffset_)
        scroll(scrollOffset_ - std::min(std::max(scrollOffset_, bottom - area.height()), top));
}

QRectF ChannelList::toggleRect(std::size_t row, Toggle toggle) const {
    const double right =
        area.right() - 2 * theme::gap - (toggle == Toggle::Solo ? channelRowHeight : 0);
    return {right - channelRowHeight, rowCentreY(row) - channelRowHeight / 2, channelRowHeight,
            channelRowHeight};
}

double ChannelList::indentOf(const Row& row) const {
    constexpr int maxIndentedDepth = 4;
    return area.left() + 10 * std::min(row.depth, maxIndentedDepth);
}

void ChannelList::handleClick(QPointF point, bool extendsSelection) {
    const Row* row = rowAt(point.y());
    if (!row)
        return;

    const model::ObjectId object = row->object;
    const std::string joint = row->joint;
    const auto hits = [&](Toggle toggle) {
        return row->isObject() && object != model::sceneId &&
               toggleRect(row - rows_.data(), toggle).contains(point);
    };
    const bool onControl = point.x() - indentOf(*row) <
                           (row->isTrack() ? channelControlWidth : channelControlWidth / 2);
    if (hits(Toggle::Solo)) {
        session_.toggleSolo(object);
    } else if (hits(Toggle::Mute)) {
        session_.toggleVisible({object});
    } else if (onControl && row->isObject()) {
        if (collapsed_.erase(row->object) == 0)
            collapsed_.insert(row->object);
        rebuild();
    } else if (onControl && !row->isTrack()) {
        if (expandedJoints_.erase({object, joint}) == 0)
            expandedJoints_.emplace(object, joint);
        rebuild();
    } else if (onControl) {
        if (hiddenCurves_.erase(row->tracks[0].ref) == 0)
            hiddenCurves_.insert(row->tracks[0].ref);
    } else {
        authoring::BarSelection bars =
            extendsSelection ? session_.selectedBars() : authoring::BarSelection();
        if (row->isObject() && listsBars)
            bars.insert({object});
        model::KeySelection keys =
            extendsSelection ? session_.selectedKeys() : model::KeySelection();
        mergeKeySelection(keys, allKeysOf(row->tracks));
        session_.selectKeys(std::move(keys));
        session_.selectBars(std::move(bars));
        if (!joint.empty())
            extendsSelection ? session_.toggleJoint(object, joint)
                             : session_.selectJoints(object, {joint});
        else if (!extendsSelection)
            session_.select({object});
    }
}

void ChannelList::paint(QPainter& painter) const {
    painter.save();
    painter.setClipRect(area);
    painter.fillRect(area, theme::panel);
    const auto [first, last] = visibleRows();
    for (std::size_t i = first; i < last; ++i) {
        if (rows_[i].isObject())
            paintObjectRow(painter, i);
        else if (rows_[i].isTrack())
            paintTrackRow(painter, i);
        else
            paintJointRow(painter, i);
    }

    const double visibleFraction =
        area.height() / (static_cast<double>(rows_.size()) * channelRowHeight);
    if (visibleFraction < 1)
        painter.fillRect(QRectF(area.right() - 4, area.top() + scrollOffset_ * visibleFraction, 3,
                                std::max(8.0, area.height() * visibleFraction)),
                         theme::dimText);
    painter.restore();
}

void ChannelList::paintObjectRow(QPainter& painter, std::size_t index) const {
    const Row& row = rows_[index];
    const QRectF box(area.left(), rowCentreY(index) - channelRowHeight / 2, area.width(),
                     channelRowHeight);
    const QPoint middle = QPointF(indentOf(row), rowCentreY(index)).toPoint();
    painter.fillRect(box, session_.isSelected(row.object)
                              ? theme::selection
                              : theme::mixColors(theme::panel, theme::field, 0.6));

    const bool hasRowsUnder =
        !row.tracks.empty() || (index + 1 < rows_.size() && rows_[index + 1].depth > row.depth);
    if (hasRowsUnder || collapsed_.contains(row.object))
        theme::icon(collapsed_.contains(row.object) ? "closed" : "open")
            .paint(&painter, {middle + QPoint(4, -6), QSize(12, 12)});
    theme::icon(row.icon).paint(&painter, {middle + QPoint(20, -7), QSize(14, 14)});

    const bool isVisible = session_.document().at(row.object).visibleAt(session_.time());
    painter.setPen(isVisible ? theme::text : theme::dimText);
    drawElidedText(painter,
                   QRectF(QPointF(middle.x() + channelControlWidth, box.top()),
                          toggleRect(index, Toggle::Solo).bottomLeft()),
                   row.label);
    if (row.object == model::sceneId)
        return;
    const auto paintToggle = [&](Toggle toggle, const char* icon) {
        theme::icon(icon).paint(&painter,
                                toggleRect(index, toggle).adjusted(3, 3, -3, -3).toRect());
    };
    paintToggle(Toggle::Solo, session_.soloed().contains(row.object) ? "solo-on" : "solo");
    paintToggle(Toggle::Mute, isVisible ? "eye" : "eye-closed");
}

void ChannelList::paintJointRow(QPainter& painter, std::size_t index) const {
    const Row& row = rows_[index];
    const QRectF box(area.left(), rowCentreY(index) - channelRowHeight / 2, area.width(),
                     channelRowHeight);
    const QPoint middle = QPointF(indentOf(row), rowCentreY(index)).toPoint();
    if (row.object == session_.focus().object &&
        std::ranges::count(session_.selectedJoints(), row.joint) > 0)
        painter.fillRect(box, theme::selection);
    if (!row.tracks.empty())
        theme::icon(expandedJoints_.contains({row.object, row.joint}) ? "open" : "closed")
            .paint(&painter, {middle + QPoint(4, -6), QSize(12, 12)});
    theme::icon(row.icon).paint(&painter, {middle + QPoint(20, -7), QSize(14, 14)});
    painter.setPen(theme::text);
    drawElidedText(painter,
                   box.adjusted(middle.x() + channelControlWidth - box.left(), 0, -theme::gap, 0),
                   row.label);
}

void ChannelList::paintTrackRow(QPainter& painter, std::size_t index) const {
    const ListedTrack& listed = rows_[index].tracks[0];
    const QPoint middle = QPointF(indentOf(rows_[index]), rowCentreY(index)).toPoint();
    const QColor color = listed.color(3);
    painter.setPen(color);
    painter.setBrush(isCurveHidden(listed.ref) ? QBrush() : color);
    painter.drawEllipse(QPointF(middle) + QPointF(27, 0), 3.5, 3.5);
    if (listed.isDriver() || !listed.track->modifiers().empty())
        theme::icon(listed.isDriver() ? "link" : "modifier")
            .paint(&painter, {middle + QPoint(6, -6), QSize(12, 12)});

    painter.setPen(session_.selectedKeys().contains(listed.ref) ? theme::text : theme::dimText);
    drawElidedText(painter,
                   QRectF(QPointF(middle) + QPointF(channelControlWidth, -channelRowHeight / 2),
                          QPointF(area.right() - theme::gap, middle.y() + channelRowHeight / 2)),
                   listed.label);
}

model::KeySelection allKeysOf(std::span<const ListedTrack> tracks) {
    model::KeySelection keys;
    for (const ListedTrack& listed : tracks) {
        if (!listed.isDriver())
            keys[listed.ref] = model::keyTimesOf(*listed.track);
    }
    return keys;
}

void mergeKeySelection(model::KeySelection& keys, const model::KeySelection& more) {
    for (const auto& [track, times] : more)
        keys[track].insert(times.begin(), times.end());
}

} // namespace ember::ui
