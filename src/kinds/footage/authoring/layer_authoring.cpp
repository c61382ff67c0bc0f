#include "kinds/footage/authoring/layer_authoring.h"

#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember {
namespace {

Slot pointsOfMask(const Object& object, std::size_t mask) {
    return *Slot::find(object.kind(), fmt::format("masks.{}.points", mask));
}

} // namespace

Result<> fitSceneTo(Document& document, const FootagePtr& footage, double rate, double seconds) {
    const Result<ImagePtr> first =
        footage ? footage->picture(0, Footage::Detail::Full) : Error{{}, {}, "has no footage"};
    if (!first)
        return Error{{}, {}, "it " + first.error().cause};
    document.modify(sceneId, [&](Object& scene) {
        auto& settings = scene.stored<SceneSettings>();
        settings.width = (*first)->width;
        settings.height = (*first)->height;
        settings.fps =
            rate > 0 ? std::clamp(std::round(rate * 1000) / 1000, 1.0, 1000.0) : settings.fps;
        settings.duration = seconds > 0
                                ? std::clamp(std::floor(seconds * 1e4) / 1e4, 0.001, longestSeconds)
                                : settings.duration;
    });
    return {};
}

Outline StackedAuthoring::guide(const Moment& /*moment*/, const FrameObject& shown) const {
    if (!shown.layer)
        return {};
    Outline lines = boxOutline({shown.layer->extent, 0});
    for (const Mask& mask : shown.layer->masks) {
        Polyline& line = lines.emplace_back();
        for (std::size_t i = 0; !mask.corners.empty() && i <= mask.corners.size(); ++i)
            line.emplace_back(mask.corners[i % mask.corners.size()], 0);
    }
    return lines;
}

std::vector<Control> StackedAuthoring::controls(const Object& object, Ticks time) const {
    const std::vector<Stacked::Stencil> masks = stackedAt(object, time).masks;
    std::vector<Control> all;
    for (std::size_t mask = 0; mask < masks.size(); ++mask) {
        for (std::size_t i = 0; i < masks[mask].points.size(); ++i)
            all.push_back({.path = fmt::format("masks.{}.points.{}.position", mask, i),
                           .value = masks[mask].points[i].position,
                           .origin = masks[mask].offset});
    }
    return all;
}

/// Inserts a point into the nearest edge of any mask.
void StackedAuthoring::addControl(Object& object, const Ray& ray, double /*slack*/,
                                  Ticks time) const {
    const std::vector<Stacked::Stencil> masks = stackedAt(object, time).masks;
    std::map<double, std::pair<std::size_t, std::size_t>> edges;
    const auto placeIn = [&](std::size_t mask) {
        return (ray.origin - masks[mask].offset) * glm::dvec3(1, 1, 0);
    };
    for (std::size_t mask = 0; mask < masks.size(); ++mask) {
        const auto& points = masks[mask].points;
        for (std::size_t i = 0; i < points.size(); ++i)
            edges.emplace(glm::distance(placeIn(mask),
                                        nearestOnSegment(placeIn(mask), points[i].position,
                                                         points[(i + 1) % points.size()].position)),
                          std::pair(mask, i + 1));
    }
    if (edges.empty())
        return;
    const auto [mask, index] = edges.begin()->second;
    if (const Slot points = pointsOfMask(object, mask); insertListEntry(object, points, index))
        object.setValue(points.child(index).child(0),
                        glm::clamp(glm::round(placeIn(mask) * 1e4) / 1e4, -1000.0, 1000.0));
}

void StackedAuthoring::removeControl(Object& object, std::size_t index) const {
    const std::vector<Stacked::Stencil> masks = stackedAt(object, 0).masks;
    std::size_t mask = 0;
    while (index >= masks[mask].points.size())
        index -= masks[mask++].points.size();
    removeListEntry(object, pointsOfMask(object, mask), index);
}

Diagnostics StackedAuthoring::doubts(const Document& /*document*/, const Object& object) const {
    const Stacked stacked = stackedAt(object, 0);
    if (masksOf(stacked).size() == stacked.masks.size())
        return {};
    return {{"masks",
             fmt::format("masks past {} edges are left out; a smooth mask has {} edges per point",
                         mostMaskEdges, edgesInACurve)}};
}

} // namespace ember
