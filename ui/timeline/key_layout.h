#pragma once

#include "ui/timeline/channel_list.h"
#include "ui/timeline/time_axis.h"
#include "ui/widgets/drag_tool.h"

namespace ember::ui {

/// Positions, paints and hit-tests keys. The dope sheet and the curve editor are two layouts of one
/// view, so every key operation works the same in both.
class KeyLayout {
public:
    KeyLayout(Session& session, const TimeAxis& axis, ChannelList& list)
        : session_(session), axis_(axis), list_(list) {}
    virtual ~KeyLayout() = default;

    virtual void paintBackground(QPainter& painter) const = 0;
    virtual void paintKeys(QPainter& painter) const = 0;

    /// The keys that a click at `point` hits, and the keys inside a box.
    virtual model::KeySelection keysAt(QPointF point) const = 0;
    virtual model::KeySelection keysIn(const QRectF& box) const = 0;

    /// The tracks that a double click at `point` adds a key to.
    virtual std::span<const ListedTrack> tracksAt(QPointF point) const = 0;

    /// The component of a key's value that a drag changes, and the change per pixel downwards.
    struct ValueDrag {
        int component;
        double valuePerPixel;

        /// Rounds `value` to the decimal place that one pixel resolves.
        double rounded(double value) const {
            const double perUnit = std::pow(10, -std::floor(std::log10(std::abs(valuePerPixel))));
            return std::round(value * perUnit) / perUnit;
        }
    };
    virtual std::optional<ValueDrag> valueDragFor(const model::TrackRef& /*track*/,
                                                  QPointF /*from*/) const {
        return std::nullopt;
    }

    /// A tool for a layout-specific control under `point`, such as a handle; null if there is none.
    virtual std::unique_ptr<DragTool> toolAt(QPointF /*point*/) const { return nullptr; }

    virtual void panVertically(double pixels) = 0;

protected:
    /// The keys of `track` from `left` to `right`, in pixels.
    curves::KeyList keysBetween(const model::Track& track, double left, double right) const {
        using Point = curves::KeyList::Point;
        const std::span<const Point> all = track.keys().points();
        const auto first = std::partition_point(
            all.begin(), all.end(), [&](const Point& key) { return axis_.xOf(key.time) < left; });
        const auto end = std::partition_point(
            first, all.end(), [&](const Point& key) { return axis_.xOf(key.time) <= right; });
        return track.keys().slice(first - all.begin(), end - all.begin());
    }

    const std::set<Ticks>& selectedTimes(const model::TrackRef& track) const {
        static const std::set<Ticks> none;
        const auto found = session_.selectedKeys().find(track);
        return found == session_.selectedKeys().end() ? none : found->second;
    }

    Session& session_;
    const TimeAxis& axis_;
    ChannelList& list_;
};

} // namespace ember::ui
