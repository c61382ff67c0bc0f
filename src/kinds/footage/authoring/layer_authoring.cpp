#include "kinds/footage/authoring/layer_authoring.h"

#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

model::PropertyPath pointsOfMask(const model::Object& object, std::size_t mask) {
    return *model::PropertyPath::find(object.kind(), fmt::format("masks.{}.points", mask));
}

} // namespace

Result<> fitSceneToFootage(model::Document& document, const image::FootagePtr& footage, double rate,
                           double seconds) {
    const Result<image::ImagePtr> first = footage
                                              ? footage->readFrame(0, image::Footage::Detail::Full)
                                              : Error{{}, {}, "has no footage"};
    if (!first)
        return Error{{}, {}, "it " + first.error().message};
    document.modify(model::sceneId, [&](model::Object& scene) {
        auto& settings = scene.stored<model::SceneSettings>();
        settings.width = (*first)->width;
        settings.height = (*first)->height;
        settings.fps =
            rate > 0 ? std::clamp(std::round(rate * 1000) / 1000, 1.0, 1000.0) : settings.fps;
        settings.duration =
            seconds > 0 ? std::clamp(std::floor(seconds * 1e4) / 1e4, 0.001, maxSceneSeconds)
                        : settings.duration;
    });
    return {};
}

geometry::Polylines LayerAuthoring::guide(const sim::EvalContext& /*context*/,
                                          const sim::FrameObject& frameObject) const {
    if (!frameObject.layer)
        return {};
    geometry::Polylines lines = geometry::wireBox({frameObject.layer->extent, 0});
    for (const sim::Mask& mask : frameObject.layer->masks) {
        geometry::Polyline& line = lines.emplace_back();
        for (std::size_t i = 0; !mask.corners.empty() && i <= mask.corners.size(); ++i)
            line.emplace_back(mask.corners[i % mask.corners.size()], 0);
    }
    return lines;
}

std::vector<authoring::Handle> LayerAuthoring::handles(const model::Object& object,
                                                       Ticks time) const {
    const std::vector<LayerSettings::MaskSettings> masks = layerSettingsAt(object, time).masks;
    std::vector<authoring::Handle> all;
    for (std::size_t mask = 0; mask < masks.size(); ++mask) {
        for (std::size_t i = 0; i < masks[mask].points.size(); ++i)
            all.push_back({.path = fmt::format("masks.{}.points.{}.position", mask, i),
                           .value = masks[mask].points[i].position,
                           .origin = masks[mask].offset});
    }
    return all;
}

/// Inserts a point into the nearest edge of any mask.
void LayerAuthoring::addHandle(model::Object& object, const geometry::Ray& ray,
                               double /*tolerance*/, Ticks time) const {
    const std::vector<LayerSettings::MaskSettings> masks = layerSettingsAt(object, time).masks;
    std::map<double, std::pair<std::size_t, std::size_t>> edges;
    const auto clickInMask = [&](std::size_t mask) {
        return (ray.origin - masks[mask].offset) * glm::dvec3(1, 1, 0);
    };
    for (std::size_t mask = 0; mask < masks.size(); ++mask) {
        const auto& points = masks[mask].points;
        for (std::size_t i = 0; i < points.size(); ++i)
            edges.emplace(
                glm::distance(clickInMask(mask), geometry::closestPointOnSegment(
                                                     clickInMask(mask), points[i].position,
                                                     points[(i + 1) % points.size()].position)),
                std::pair(mask, i + 1));
    }
    if (edges.empty())
        return;
    const auto [mask, index] = edges.begin()->second;
    const model::PropertyPath points = pointsOfMask(object, mask);
    model::insertListEntry(object, points, index);
    object.setValue(points.child(index).child(0),
                    glm::clamp(glm::round(clickInMask(mask) * 1e4) / 1e4, -1000.0, 1000.0));
}

void LayerAuthoring::removeHandle(model::Object& object, std::size_t index) const {
    const std::vector<LayerSettings::MaskSettings> masks = layerSettingsAt(object, 0).masks;
    std::size_t mask = 0;
    while (index >= masks[mask].points.size())
        index -= masks[mask++].points.size();
    model::removeListEntry(object, pointsOfMask(object, mask), index);
}

model::Diagnostics LayerAuthoring::diagnostics(const model::Document& /*document*/,
                                               const model::Object& object) const {
    const LayerSettings settings = layerSettingsAt(object, 0);
    if (buildMasks(settings).size() == settings.masks.size())
        return {};
    return {{"masks",
             fmt::format("masks past {} edges are left out; a smooth mask has {} edges per point",
                         maxMaskEdges, edgesPerMaskSegment)}};
}

} // namespace ember::footage
