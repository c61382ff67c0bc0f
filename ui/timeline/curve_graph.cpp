#include "ui/timeline/curve_graph.h"

#include <QLineF>

namespace ember::ui {

std::vector<const ListedTrack*> CurveGraph::visibleTracks() const {
    std::vector<const ListedTrack*> shown;
    for (const ListedTrack& listed : list_.tracks()) {
        if (!list_.isCurveHidden(listed.ref))
            shown.push_back(&listed);
    }
    return shown;
}

int CurveGraph::curveCount(const model::Track& track) const {
    return showsSpeed && track.type() == model::TrackType::Orientation ? 1 : track.componentCount();
}

glm::dvec4 CurveGraph::plottedValue(const model::Track& track, Ticks time, bool modified) const {
    // A driver may have to follow a path all the way to the time that it is asked for.
    if (track.function())
        time = std::clamp<Ticks>(time, 0, toTicks(session_.settings().duration));
    const auto valueAt = [&](Ticks when) {
        return modified ? track.valueAt(when) : track.keyedValueAt(when);
    };
    if (!showsSpeed)
        return valueAt(time);

    // A forward difference, so that a key shows its outgoing speed.
    constexpr Ticks span = ticksPerSecond / 100'000;
    const glm::dvec4 from = valueAt(time + 1);
    const glm::dvec4 to = valueAt(time + 1 + span);
    if (track.type() != model::TrackType::Orientation)
        return (to - from) / toSeconds(span);
    return {geometry::degreesBetween(geometry::fromComponents(from), geometry::fromComponents(to)) /
                toSeconds(span),
            0, 0, 0};
}

glm::dvec4 CurveGraph::plottedValue(const model::Track& track, const curves::Key& key) const {
    return showsSpeed || track.type() == model::TrackType::Orientation
               ? plottedValue(track, key.time, false)
               : key.value;
}

CurveGraph::ValueRange CurveGraph::measureRange(const model::Track& track,
                                                const std::set<Ticks>* only) const {
    constexpr int samples = 200;
    ValueRange span;
    const auto add = [&](const glm::dvec4& values) {
        for (int curve = 0; curve < curveCount(track); ++curve)
            span.add(values[curve]);
    };
    for (const curves::Key& key : track.keys()) {
        if (!only || only->contains(key.time))
            add(plottedValue(track, key));
    }

    // Modifiers and drivers act outside the keys too.
    Interval keyed = track.function()
                         ? Interval{}
                         : Interval{track.keys().front().time, track.keys().back().time};
    if (track.function() || !track.modifiers().empty())
        keyed = {std::min<Ticks>(keyed.begin, 0),
                 std::max(keyed.end, toTicks(session_.settings().duration))};
    for (int i = 0;
         !only && (track.function() || list_.tracks().size() <= maxDetailedTracks) && i < samples;
         ++i)
        add(plottedValue(track, keyed.begin + keyed.length() / samples * i, true));
    return span;
}

void CurveGraph::renormalise() {
    normalisedRanges_.clear();
    for (const ListedTrack* listed :
         normalised ? visibleTracks() : std::vector<const ListedTrack*>())
        normalisedRanges_[listed->ref] = measureRange(*listed->track, nullptr);
}

CurveGraph::ValueScale CurveGraph::scaleOf(const model::TrackRef& track) const {
    const ValueScale view = viewScale();
    const auto found = normalisedRanges_.find(track);
    if (found == normalisedRanges_.end())
        return view;
    const ValueRange& span = found->second;
    return {view.yOf(-span.middle() / span.halfExtent()), view.pixelsPerUnit / span.halfExtent()};
}

QPointF CurveGraph::keyPosition(const ListedTrack& listed, const curves::Key& key,
                                int curve) const {
    return {axis_.xOf(key.time), scaleOf(listed.ref).yOf(plottedValue(*listed.track, key)[curve])};
}

std::optional<QPointF> CurveGraph::handlePosition(const ListedTrack& listed, const curves::Key& key,
                                                  bool out) const {
    const model::Track& track = *listed.track;
    if (showsSpeed || track.type() != model::TrackType::Number || track.keys().size() < 2)
        return std::nullopt;

    const std::size_t index = track.keys().indexAt(key.time);
    const bool outer = out ? index + 1 == track.keys().size() : index == 0;
    const curves::Key& segment = track.keys()[out != outer ? index : index - 1];
    if (segment.interpolation.method != curves::InterpolationMethod::Bezier)
        return std::nullopt;

    const curves::TangentHandle handle = out ? track.handles(index).out : track.handles(index).in;
    return QPointF(axis_.xOf(key.time) + handle.x * axis_.pixelsPerSecond,
                   scaleOf(listed.ref).yOf(key.value.x + handle.y));
}

void CurveGraph::frame(const model::KeySelection& keys) {
    ValueRange all;
    for (const ListedTrack* listed : visibleTracks()) {
        if (!keys.empty() && !keys.contains(listed->ref))
            continue;
        const ValueRange trackRange =
            measureRange(*listed->track, keys.empty() ? nullptr : &keys.at(listed->ref));
        for (const double value : {trackRange.low, trackRange.high})
            all.add(viewScale().valueAt(scaleOf(listed->ref).yOf(value)));
    }
    centreValue_ = all.middle();
    pixelsPerUnit_ = std::max(axis_.area.height() / 2 - 18, 10.0) / all.halfExtent();
}

void CurveGraph::zoomVertically(double factor, double y) {
    const double anchorValue = viewScale().valueAt(y);
    pixelsPerUnit_ = std::clamp(pixelsPerUnit_ * factor, 1e-5, 1e7);
    centreValue_ += anchorValue - viewScale().valueAt(y);
}

model::KeySelection CurveGraph::keysAt(QPointF point) const {
    // Among coincident keys, a selected key wins, so that it can be dragged.
    model::KeySelection nearest;
    double nearestDistance = hitRadiusPixels;
    for (const ListedTrack* listed : visibleTracks()) {
        for (const curves::Key& key : keysBetween(*listed->track, point.x() - hitRadiusPixels,
                                                  point.x() + hitRadiusPixels)) {
            const double selectionBias = selectedTimes(listed->ref).contains(key.time) ? 0.5 : 0;
            for (int curve = 0; curve < curveCount(*listed->track); ++curve) {
                const double distance =
                    QLineF(point, keyPosition(*listed, key, curve)).length() - selectionBias;
                if (distance < nearestDistance) {
                    nearestDistance = distance;
                    nearest = {{listed->ref, {key.time}}};
                }
            }
        }
    }
    return nearest;
}

model::KeySelection CurveGraph::keysIn(const QRectF& box) const {
    model::KeySelection keys;
    for (const ListedTrack* listed : visibleTracks()) {
        for (const curves::Key& key : keysBetween(*listed->track, box.left(), box.right())) {
            for (int curve = 0; curve < curveCount(*listed->track); ++curve) {
                if (box.contains(keyPosition(*listed, key, curve)))
                    keys[listed->ref].insert(key.time);
            }
        }
    }
    return keys;
}

std::span<const ListedTrack> CurveGraph::tracksAt(QPointF point) const {
    std::span<const ListedTrack> nearest;
    double nearestDistance = 3 * hitRadiusPixels;
    for (const ListedTrack* listed : visibleTracks()) {
        const glm::dvec4 values = plottedValue(*listed->track, axis_.timeAt(point.x()), false);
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

std::optional<KeyLayout::ValueDrag> CurveGraph::valueDragFor(const model::TrackRef& ref,
                                                             QPointF from) const {
    const model::Track& track = *model::findChannel(session_.keyedDocument(), ref)->track;
    if (showsSpeed || track.type() == model::TrackType::Orientation)
        return std::nullopt;

    // A colour track has several curves; pick the curve nearest the mouse.
    const ValueScale scale = scaleOf(ref);
    const glm::dvec4 distances =
        glm::abs(track.keyedValueAt(axis_.timeAt(from.x())) - scale.valueAt(from.y()));
    int nearest = 0;
    for (int curve = 1; curve < track.componentCount(); ++curve)
        nearest = distances[curve] < distances[nearest] ? curve : nearest;
    return ValueDrag{nearest, -1 / scale.pixelsPerUnit};
}

std::unique_ptr<DragTool> CurveGraph::toolAt(QPointF point) const {
    for (const ListedTrack* listed : visibleTracks()) {
        for (const Ticks time : selectedTimes(listed->ref)) {
            const curves::Key key = listed->track->keyAt(time).value();
            if (auto tool = showsSpeed ? makeSpeedTool(*listed, key, point)
                                       : makeHandleTool(*listed, key, point))
                return tool;
        }
    }
    return nullptr;
}

std::unique_ptr<DragTool> CurveGraph::makeHandleTool(const ListedTrack& listed,
                                                     const curves::Key& key, QPointF point) const {
    const QPointF origin = keyPosition(listed, key);
    for (const bool out : {false, true}) {
        const std::optional<QPointF> tip = handlePosition(listed, key, out);
        if (!tip || QLineF(point, *tip).length() >
                        std::min(hitRadiusPixels, QLineF(point, origin).length()))
            continue;

        const glm::dvec2 pixelsPer(axis_.pixelsPerSecond, -scaleOf(listed.ref).pixelsPerUnit);
        const auto drag = [=, this, track = listed.ref,
                           time = key.time](QPointF at, Qt::KeyboardModifiers modifiers) {
            const curves::TangentHandle handle =
                glm::round(curves::TangentHandle(at.x() - origin.x(), at.y() - origin.y()) /
                           pixelsPer * 1e6) /
                1e6;
            session_.preview([&](model::Document& document) {
                model::moveHandle(document, track, time, out, handle, modifiers & Qt::AltModifier);
            });
        };
        return std::make_unique<EditDragTool>(session_, QObject::tr("Move handle"), drag);
    }
    return nullptr;
}

std::unique_ptr<DragTool> CurveGraph::makeSpeedTool(const ListedTrack& listed,
                                                    const curves::Key& key, QPointF point) const {
    const model::Track& track = *listed.track;
    if (track.type() != model::TrackType::Number || track.keys().size() < 2 ||
        QLineF(point, keyPosition(listed, key)).length() > hitRadiusPixels)
        return nullptr;

    const double handleSeconds =
        std::max(track.handles(track.keys().indexAt(key.time)).out.x, 0.01);
    const auto drag = [=, this, ref = listed.ref, time = key.time,
                       scale = scaleOf(listed.ref)](QPointF at, Qt::KeyboardModifiers) {
        session_.preview([&](model::Document& document) {
            model::moveHandle(document, ref, time, true,
                              curves::TangentHandle(1, scale.valueAt(at.y())) * handleSeconds,
                              false);
        });
    };
    return std::make_unique<EditDragTool>(session_, QObject::tr("Change speed"), drag);
}

} // namespace ember::ui
