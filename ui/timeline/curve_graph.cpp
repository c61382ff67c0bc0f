#include "ui/timeline/curve_graph.h"

#include <QLineF>

namespace ember {

std::vector<const ListedTrack*> CurveGraph::shownTracks() const {
    std::vector<const ListedTrack*> shown;
    for (const ListedTrack& listed : list_.tracks()) {
        if (!list_.isCurveHidden(listed.ref))
            shown.push_back(&listed);
    }
    return shown;
}

int CurveGraph::curveCount(const Track& track) const {
    return showsSpeed && track.type() == TrackType::Orientation ? 1 : track.width();
}

glm::dvec4 CurveGraph::plotted(const Track& track, Ticks time, bool modified) const {
    const auto valueAt = [&](Ticks when) {
        return modified ? track.valueAt(when) : track.keyedValueAt(when);
    };
    if (!showsSpeed)
        return valueAt(time);

    // A forward difference, so that a key shows its outgoing speed.
    constexpr Ticks span = ticksPerSecond / 100'000;
    const glm::dvec4 from = valueAt(time + 1);
    const glm::dvec4 to = valueAt(time + 1 + span);
    if (track.type() != TrackType::Orientation)
        return (to - from) / toSeconds(span);
    return {degreesBetween(fromComponents(from), fromComponents(to)) / toSeconds(span), 0, 0, 0};
}

glm::dvec4 CurveGraph::plotted(const Track& track, const Key& key) const {
    return showsSpeed || track.type() == TrackType::Orientation ? plotted(track, key.time, false)
                                                                : key.value;
}

CurveGraph::ValueSpan CurveGraph::measure(const Track& track, const std::set<Ticks>* only) const {
    constexpr int samples = 200;
    ValueSpan span;
    const auto add = [&](const glm::dvec4& values) {
        for (int curve = 0; curve < curveCount(track); ++curve)
            span.add(values[curve]);
    };
    for (const Key& key : track.keys()) {
        if (!only || only->contains(key.time))
            add(plotted(track, key));
    }

    // Modifiers act outside the keys too.
    Interval keyed{track.keys().front().time, track.keys().back().time};
    if (!track.modifiers().empty())
        keyed = {std::min<Ticks>(keyed.begin, 0),
                 std::max(keyed.end, toTicks(session_.settings().duration))};
    for (int i = 0; !only && list_.tracks().size() <= crowd && i < samples; ++i)
        add(plotted(track, keyed.begin + keyed.length() / samples * i, true));
    return span;
}

void CurveGraph::renormalise() {
    normalSpans_.clear();
    for (const ListedTrack* listed : normalised ? shownTracks() : std::vector<const ListedTrack*>())
        normalSpans_[listed->ref] = measure(*listed->track, nullptr);
}

CurveGraph::Scale CurveGraph::scaleOf(const TrackRef& track) const {
    const Scale view = viewScale();
    const auto found = normalSpans_.find(track);
    if (found == normalSpans_.end())
        return view;
    const ValueSpan& span = found->second;
    return {view.yOf(-span.middle() / span.half()), view.pixelsPerUnit / span.half()};
}

QPointF CurveGraph::pointOf(const ListedTrack& listed, const Key& key, int curve) const {
    return {axis_.xOf(key.time), scaleOf(listed.ref).yOf(plotted(*listed.track, key)[curve])};
}

std::optional<QPointF> CurveGraph::handleOf(const ListedTrack& listed, const Key& key,
                                            bool out) const {
    const Track& track = *listed.track;
    if (showsSpeed || track.type() != TrackType::Number || track.keys().size() < 2)
        return std::nullopt;

    const std::size_t index = keyIndexAt(track.keys(), key.time);
    const bool outer = out ? index + 1 == track.keys().size() : index == 0;
    const Key& segment = track.keys()[out != outer ? index : index - 1];
    if (segment.interpolation.method != Method::Bezier)
        return std::nullopt;

    const Handle handle = out ? track.handles(index).out : track.handles(index).in;
    return QPointF(axis_.xOf(key.time) + handle.x * axis_.pixelsPerSecond,
                   scaleOf(listed.ref).yOf(key.value.x + handle.y));
}

void CurveGraph::frame(const KeySelection& keys) {
    ValueSpan all;
    for (const ListedTrack* listed : shownTracks()) {
        if (!keys.empty() && !keys.contains(listed->ref))
            continue;
        const ValueSpan own =
            measure(*listed->track, keys.empty() ? nullptr : &keys.at(listed->ref));
        for (const double value : {own.low, own.high})
            all.add(viewScale().valueAt(scaleOf(listed->ref).yOf(value)));
    }
    middle_ = all.middle();
    pixelsPerUnit_ = std::max(axis_.area.height() / 2 - 18, 10.0) / all.half();
}

void CurveGraph::zoomVertically(double factor, double y) {
    const double pinned = viewScale().valueAt(y);
    pixelsPerUnit_ = std::clamp(pixelsPerUnit_ * factor, 1e-5, 1e7);
    middle_ += pinned - viewScale().valueAt(y);
}

KeySelection CurveGraph::keysAt(QPointF point) const {
    // Among coincident keys, a selected key wins, so that it can be dragged.
    KeySelection nearest;
    double nearestDistance = grabPixels;
    for (const ListedTrack* listed : shownTracks()) {
        for (const Key& key :
             keysBetween(*listed->track, point.x() - grabPixels, point.x() + grabPixels)) {
            const double favour = selectedTimes(listed->ref).contains(key.time) ? 0.5 : 0;
            for (int curve = 0; curve < curveCount(*listed->track); ++curve) {
                const double distance =
                    QLineF(point, pointOf(*listed, key, curve)).length() - favour;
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
        for (const Key& key : keysBetween(*listed->track, box.left(), box.right())) {
            for (int curve = 0; curve < curveCount(*listed->track); ++curve) {
                if (box.contains(pointOf(*listed, key, curve)))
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
        const glm::dvec4 values = plotted(*listed->track, axis_.timeAt(point.x()), false);
        for (int curve = 0; curve < curveCount(*listed->track); ++curve) {
            const double distance = std::abs(scaleOf(listed->ref).yOf(values[curve]) - point.y());
            if (distance < nearestDistance) {
                nearestDistance = distance;
                nearest = {listed, 1};
            }
        }
    }
    return nearest;
}

std::optional<KeyLayout::ValueGrab> CurveGraph::grabValue(const TrackRef& ref, QPointF from) const {
    const Track& track = *findChannel(session_.keyed(), ref)->track;
    if (showsSpeed || track.type() == TrackType::Orientation)
        return std::nullopt;

    // A colour track has several curves; pick the curve nearest the mouse.
    const Scale scale = scaleOf(ref);
    const glm::dvec4 gaps =
        glm::abs(track.keyedValueAt(axis_.timeAt(from.x())) - scale.valueAt(from.y()));
    int nearest = 0;
    for (int curve = 1; curve < track.width(); ++curve)
        nearest = gaps[curve] < gaps[nearest] ? curve : nearest;
    return ValueGrab{nearest, -1 / scale.pixelsPerUnit};
}

std::unique_ptr<DragTool> CurveGraph::toolAt(QPointF point) const {
    for (const ListedTrack* listed : shownTracks()) {
        for (const Ticks time : selectedTimes(listed->ref)) {
            const Key& key = *listed->track->keyAt(time);
            if (auto tool =
                    showsSpeed ? speedTool(*listed, key, point) : handleTool(*listed, key, point))
                return tool;
        }
    }
    return nullptr;
}

std::unique_ptr<DragTool> CurveGraph::handleTool(const ListedTrack& listed, const Key& key,
                                                 QPointF point) const {
    const QPointF origin = pointOf(listed, key);
    for (const bool out : {false, true}) {
        const std::optional<QPointF> tip = handleOf(listed, key, out);
        if (!tip ||
            QLineF(point, *tip).length() > std::min(grabPixels, QLineF(point, origin).length()))
            continue;

        const glm::dvec2 pixelsPer(axis_.pixelsPerSecond, -scaleOf(listed.ref).pixelsPerUnit);
        const auto drag = [=, this, track = listed.ref,
                           time = key.time](QPointF at, Qt::KeyboardModifiers modifiers) {
            const Handle handle =
                glm::round(Handle(at.x() - origin.x(), at.y() - origin.y()) / pixelsPer * 1e6) /
                1e6;
            session_.preview([&](Document& document) {
                moveHandle(document, track, time, out, handle, modifiers & Qt::AltModifier);
            });
        };
        return std::make_unique<EditTool>(session_, QObject::tr("Move handle"), drag);
    }
    return nullptr;
}

std::unique_ptr<DragTool> CurveGraph::speedTool(const ListedTrack& listed, const Key& key,
                                                QPointF point) const {
    const Track& track = *listed.track;
    if (track.type() != TrackType::Number || track.keys().size() < 2 ||
        QLineF(point, pointOf(listed, key)).length() > grabPixels)
        return nullptr;

    const double reach = std::max(track.handles(keyIndexAt(track.keys(), key.time)).out.x, 0.01);
    const auto drag = [=, this, ref = listed.ref, time = key.time,
                       scale = scaleOf(listed.ref)](QPointF at, Qt::KeyboardModifiers) {
        session_.preview([&](Document& document) {
            moveHandle(document, ref, time, true, Handle(1, scale.valueAt(at.y())) * reach, false);
        });
    };
    return std::make_unique<EditTool>(session_, QObject::tr("Change speed"), drag);
}

} // namespace ember
