#include "ui/timeline/curve_graph.h"

#include "ui/theme/theme.h"
#include "ui/timeline/ruler.h"
#include "ui/widgets/number_field.h"

#include <QPainter>

namespace ember {
namespace {

/// Keeps drawing quick when a curve leaves the view by a long way.
constexpr double furthestPixel = 20'000;

struct ValueSpan {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void add(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    double middle() const { return low <= high ? (low + high) / 2 : 0; }
    double half() const { return high - low > 1e-9 ? (high - low) / 2 : 1; }
};

/// Drags one handle. Alt breaks it from the handle opposite.
class HandleTool : public DragTool {
public:
    HandleTool(Session& session, TrackRef track, Ticks time, bool out,
               std::function<Handle(QPointF)> handleAt)
        : session_(session), track_(std::move(track)), time_(time), out_(out),
          handleAt_(std::move(handleAt)) {}

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override {
        session_.preview([&](Document& document) {
            moveHandle(document, track_, time_, out_, handleAt_(point),
                       modifiers & Qt::AltModifier);
        });
    }
    void finish() override { session_.commit(QObject::tr("Move handle")); }
    void cancel() override { session_.cancel(); }

private:
    Session& session_;
    TrackRef track_;
    Ticks time_;
    bool out_;
    std::function<Handle(QPointF)> handleAt_;
};

} // namespace

CurveGraph::Scale CurveGraph::scaleOf(const TrackRef& track) const {
    // The settled document is used, so that the scale holds still during a drag.
    const Scale view = viewScale();
    const Channel* channel =
        normalised ? findChannel(*session_.history().settled(), track) : nullptr;
    if (!channel)
        return view;

    ValueSpan span;
    for (const Key& key : channel->track->keys()) {
        for (int component = 0; component < channel->track->width(); ++component)
            span.add(key.value[component]);
    }
    return {view.yOf(-span.middle() / span.half()), view.pixelsPerUnit / span.half()};
}

QPointF CurveGraph::pointOf(const ListedTrack& listed, const Key& key, int component) const {
    return {axis_.xOf(key.time),
            scaleOf(listed.ref).yOf(listed.track->valueAt(key.time)[component])};
}

std::optional<QPointF> CurveGraph::handleOf(const ListedTrack& listed, const Key& key,
                                            bool out) const {
    const Track& track = *listed.track;
    const std::size_t index = keyIndexAt(track.keys(), key.time);
    if (track.type() != TrackType::Number || track.keys().size() < 2)
        return std::nullopt;

    const bool outer = out ? index + 1 == track.keys().size() : index == 0;
    const Key& segment = track.keys()[out != outer ? index : index - 1];
    if (segment.interpolation.method != Method::Bezier)
        return std::nullopt;

    const Handle handle = out ? track.handles(index).out : track.handles(index).in;
    return QPointF(axis_.xOf(key.time) + handle.x * axis_.pixelsPerSecond,
                   scaleOf(listed.ref).yOf(key.value.x + handle.y));
}

void CurveGraph::frame(const KeySelection& keys) {
    constexpr int samples = 200;
    ValueSpan span;
    for (const ListedTrack* listed : shownTracks()) {
        const Scale scale = scaleOf(listed->ref);
        const auto add = [&](Ticks time) {
            const glm::dvec4 value = listed->track->valueAt(time);
            for (int component = 0; component < listed->track->width(); ++component)
                span.add(viewScale().valueAt(scale.yOf(value[component])));
        };

        const std::vector<Key>& all = listed->track->keys();
        for (const Key& key : all) {
            if (keys.empty() ||
                (keys.contains(listed->ref) && keys.at(listed->ref).contains(key.time)))
                add(key.time);
        }
        for (int i = 0; keys.empty() && i <= samples; ++i)
            add(all.front().time + (all.back().time - all.front().time) / samples * i);
    }
    middle_ = span.middle();
    pixelsPerUnit_ = std::max(axis_.area.height() / 2 - 18, 10.0) / span.half();
}

void CurveGraph::zoomVertically(double factor, double y) {
    const double pinned = viewScale().valueAt(y);
    pixelsPerUnit_ = std::clamp(pixelsPerUnit_ * factor, 1e-5, 1e7);
    middle_ += pinned - viewScale().valueAt(y);
}

std::vector<const ListedTrack*> CurveGraph::shownTracks() const {
    std::vector<const ListedTrack*> shown;
    for (const ListedTrack& listed : list_.tracks()) {
        if (!list_.isCurveHidden(listed.ref))
            shown.push_back(&listed);
    }
    return shown;
}

void CurveGraph::paintBackground(QPainter& painter) const {
    if (list_.tracks().empty())
        return;
    const Scale scale = viewScale();
    const double step = roundStep(28 / scale.pixelsPerUnit);
    const std::int64_t last = std::llround(scale.valueAt(axis_.area.top()) / step);
    for (std::int64_t line = std::llround(scale.valueAt(axis_.area.bottom()) / step); line <= last;
         ++line) {
        const double value = static_cast<double>(line) * step;
        const double y = std::round(scale.yOf(value));
        painter.fillRect(QRectF(axis_.area.left(), y, axis_.area.width(), 1),
                         theme::faded(theme::text, line == 0 ? 0.16 : 0.05));
        painter.setPen(theme::dimText);
        painter.drawText(QPointF(axis_.area.left() + theme::gap, y - 3), numberText(value, 6));
    }
}

void CurveGraph::paintKeys(QPainter& painter) const {
    const std::vector<const ListedTrack*> shown = shownTracks();
    for (const ListedTrack* listed : shown)
        paintCurves(painter, *listed);
    for (const ListedTrack* listed : shown)
        paintPoints(painter, *listed);
}

void CurveGraph::paintCurves(QPainter& painter, const ListedTrack& listed) const {
    const Scale scale = scaleOf(listed.ref);
    std::vector<QPolygonF> lines(listed.track->width());
    for (int column = 0; column <= axis_.area.width(); ++column) {
        const double x = axis_.area.left() + column;
        const glm::dvec4 value = listed.track->valueAt(axis_.timeAt(x));
        for (int component = 0; component < listed.track->width(); ++component)
            lines[component] << QPointF(
                x, std::clamp(scale.yOf(value[component]), -furthestPixel, furthestPixel));
    }

    const bool recedes = !session_.selectedKeys().empty() && selectedTimes(listed.ref).empty();
    for (int component = 0; component < listed.track->width(); ++component) {
        painter.setPen(QPen(theme::faded(listed.color(component), recedes ? 0.5 : 1), 0));
        painter.drawPolyline(lines[component]);
    }
}

void CurveGraph::paintPoints(QPainter& painter, const ListedTrack& listed) const {
    const std::set<Ticks>& selected = selectedTimes(listed.ref);
    for (const Key& key : listed.track->keys()) {
        const bool isSelected = selected.contains(key.time);
        for (const bool out : {false, true}) {
            const std::optional<QPointF> tip =
                isSelected ? handleOf(listed, key, out) : std::nullopt;
            if (!tip)
                continue;
            painter.setPen(theme::faded(theme::accent, 0.8));
            painter.drawLine(pointOf(listed, key), *tip);
            painter.setBrush(key.handleType >= HandleType::Aligned ? theme::accent : theme::sunken);
            painter.drawEllipse(*tip, 3, 3);
        }
        for (int component = 0; component < listed.track->width(); ++component) {
            painter.setPen(theme::window);
            painter.setBrush(isSelected ? theme::accent : theme::text);
            painter.drawRect(
                QRectF(pointOf(listed, key, component) - QPointF(3.5, 3.5), QSizeF(7, 7)));
        }
    }
}

KeySelection CurveGraph::keysAt(QPointF point) const {
    // Of keys that coincide, one that is already selected wins, so that it can be dragged.
    KeySelection nearest;
    double nearestDistance = grabPixels;
    for (const ListedTrack* listed : shownTracks()) {
        for (const Key& key :
             keysBetween(*listed->track, point.x() - grabPixels, point.x() + grabPixels)) {
            const double favour = selectedTimes(listed->ref).contains(key.time) ? 0.5 : 0;
            for (int component = 0; component < listed->track->width(); ++component) {
                const double distance =
                    QLineF(point, pointOf(*listed, key, component)).length() - favour;
                if (distance < nearestDistance) {
                    nearestDistance = distance;
                    nearest = {{listed->ref, {key.time}}};
                }
            }
        }
    }
    return nearest;
}

KeySelection CurveGraph::keysIn(const QRectF& box) const {
    KeySelection keys;
    for (const ListedTrack* listed : shownTracks()) {
        const Scale scale = scaleOf(listed->ref);
        for (const Key& key : keysBetween(*listed->track, box.left(), box.right())) {
            const glm::dvec4 value = listed->track->valueAt(key.time);
            for (int component = 0; component < listed->track->width(); ++component) {
                if (box.contains(box.center().x(), scale.yOf(value[component])))
                    keys[listed->ref].insert(key.time);
            }
        }
    }
    return keys;
}

std::span<const ListedTrack> CurveGraph::tracksAt(QPointF point) const {
    std::span<const ListedTrack> nearest;
    double nearestDistance = 3 * grabPixels;
    for (const ListedTrack* listed : shownTracks()) {
        const glm::dvec4 value = listed->track->valueAt(axis_.timeAt(point.x()));
        for (int component = 0; component < listed->track->width(); ++component) {
            const double distance =
                std::abs(scaleOf(listed->ref).yOf(value[component]) - point.y());
            if (distance < nearestDistance) {
                nearestDistance = distance;
                nearest = {listed, 1};
            }
        }
    }
    return nearest;
}

double CurveGraph::valuePerPixel(const TrackRef& track) const {
    const Channel* channel = findChannel(session_.document(), track);
    return channel && channel->track->width() == 1 ? -1 / scaleOf(track).pixelsPerUnit : 0;
}

std::unique_ptr<DragTool> CurveGraph::toolAt(QPointF point) const {
    for (const ListedTrack* listed : shownTracks()) {
        for (const Ticks time : selectedTimes(listed->ref)) {
            const Key& key = *listed->track->keyAt(time);
            for (const bool out : {false, true}) {
                const std::optional<QPointF> tip = handleOf(*listed, key, out);
                if (!tip)
                    continue;
                const QPointF origin = pointOf(*listed, key);
                if (QLineF(point, *tip).length() >
                    std::min(grabPixels, QLineF(point, origin).length()))
                    continue;

                const glm::dvec2 pixelsPer(axis_.pixelsPerSecond,
                                           -scaleOf(listed->ref).pixelsPerUnit);
                return std::make_unique<HandleTool>(
                    session_, listed->ref, time, out, [=](QPointF at) {
                        return glm::round(Handle(at.x() - origin.x(), at.y() - origin.y()) /
                                          pixelsPer * 1e6) /
                               1e6;
                    });
            }
        }
    }
    return nullptr;
}

} // namespace ember
