#include "kinds/footage/stacked.h"

#include "algo/procedural/sprites.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// Every pixel is tested against every edge.
constexpr std::size_t mostMaskEdges = 1000;
constexpr int edgesInACurve = 8;

/// A smooth one is a cardinal spline, as taut as makes a square's corners a circle.
std::vector<glm::vec2> cornersOf(const Stacked::Stencil& stencil) {
    const std::size_t count = stencil.points.size();
    const auto at = [&](std::size_t i) {
        return glm::dvec2(stencil.points[i % count].position + stencil.offset);
    };
    const double reach = count <= 4 ? 0.276 : 0.2;
    std::vector<glm::vec2> corners;
    for (std::size_t i = count; i < 2 * count; ++i) {
        const std::array hull{at(i), at(i) + (at(i + 1) - at(i - 1)) * reach,
                              at(i + 1) - (at(i + 2) - at(i)) * reach, at(i + 1)};
        for (int edge = 0; edge < (stencil.isSmooth ? edgesInACurve : 1); ++edge) {
            const double t = 1.0 * edge / edgesInACurve;
            const double s = 1 - t;
            corners.emplace_back(s * s * (s * hull[0] + 3 * t * hull[1]) +
                                 t * t * (3 * s * hull[2] + t * hull[3]));
        }
    }
    return corners;
}

/// As many as are within the limit.
std::vector<Mask> masksOf(const Stacked& stacked) {
    std::vector<Mask> masks;
    std::size_t edges = 0;
    for (const Stacked::Stencil& stencil : stacked.masks) {
        Mask mask{cornersOf(stencil), static_cast<float>(stencil.feather),
                  static_cast<float>(stencil.opacity), stencil.subtracts};
        if ((edges += mask.corners.size()) > mostMaskEdges)
            break;
        masks.push_back(std::move(mask));
    }
    return masks;
}

Slot pointsOfMask(const Object& object, std::size_t mask) {
    return *Slot::find(object.kind(), fmt::format("masks.{}.points", mask));
}

} // namespace

table::Lines<Stacked> stackedLines() {
    using namespace table;
    using Stencil = Stacked::Stencil;
    return {
        choice("mode", &Stacked::mode,
               {"over", "add", "multiply", "screen", "darken", "lighten", "luminance"})
            .section("Layer")
            .keyable()
            .help("How it combines with what is under it. By luminance, it is as opaque as it is "
                  "bright."),
        number("opacity", &Stacked::opacity)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("Of all of it."),
        number("time_offset", &Stacked::timeOffset)
            .unit("s")
            .within(-longestSeconds, longestSeconds)
            .isTime()
            .keyable()
            .help("How much later it plays. Key it to slow, freeze or reverse it."),
        flag("backdrop", &Stacked::isBackdrop).help("Whether a transparent export leaves it out."),
        flag("shows_matte", &Stacked::showsMatte)
            .label("Matte view")
            .help("Show how opaque it is, from black to white, in place of the picture."),
        list("masks", &Stacked::masks, "mask",
             Lines<Stencil>{
                 flag("subtracts", &Stencil::subtracts).help("Whether it cuts a hole."),
                 flag("smooth", &Stencil::isSmooth).help("Whether it curves through its points."),
                 number("feather", &Stencil::feather)
                     .within(0, 10)
                     .dragStep(0.001)
                     .keyable()
                     .help("The width of its soft edge."),
                 number("opacity", &Stencil::opacity)
                     .within(0, 1)
                     .dragStep(0.005)
                     .keyable()
                     .help("How much it counts."),
                 vector("offset", &Stencil::offset)
                     .planar()
                     .within(-1000, 1000)
                     .dragStep(0.002)
                     .keyable()
                     .help("Moves all its points."),
                 list("points", &Stencil::points, "point",
                      Lines<Stencil::Corner>{vector("position", &Stencil::Corner::position)
                                                 .planar()
                                                 .within(-1000, 1000)
                                                 .dragStep(0.002)
                                                 .keyable()
                                                 .help("In the layer's space.")})
                     .help("Drag them in the viewport, where Ctrl+click adds or removes one.")})
            .section("Masks")
            .help("Outlines that it shows only inside, or only outside."),
    };
}

FootagePtr footageIn(const Document& document, const std::string& path) {
    const auto asset = document.assets().find({Media::Footage, path});
    return asset == document.assets().end() ? nullptr : asset->second.footage;
}

glm::dvec2 extentOf(double aspect, Stacked::Fit fit, const Document& document) {
    const double toWidth = document.settings().aspect() / aspect;
    const std::array heights{1.0, std::min(toWidth, 1.0), std::max(toWidth, 1.0)};
    return glm::dvec2(aspect, 1) * heights.at(static_cast<std::size_t>(fit));
}

ImagePtr pictureOf(const FootagePtr& footage, std::size_t index, FrameObject& shown) {
    const Result<ImagePtr> picture =
        footage ? footage->picture(index, Footage::Detail::Full) : placeholderImage();
    if (!picture) {
        shown.warnings.push_back(picture.error().cause);
        shown.readError = picture.error();
    }
    return picture ? *picture : placeholderImage();
}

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

void StackedBehaviour::stack(Layer layer, const Stacked& stacked, FrameObject& shown) {
    layer.mode = stacked.mode;
    layer.opacity = static_cast<float>(stacked.opacity);
    layer.masks = masksOf(stacked);
    layer.showsMatte = stacked.showsMatte;
    layer.isBackdrop = stacked.isBackdrop;
    shown.guide = boxOutline({layer.extent, 0});
    for (const Mask& mask : layer.masks) {
        Polyline& line = shown.guide.emplace_back();
        for (std::size_t i = 0; !mask.corners.empty() && i <= mask.corners.size(); ++i)
            line.emplace_back(mask.corners[i % mask.corners.size()], 0);
    }
    shown.layer = std::make_shared<const Layer>(std::move(layer));
}

std::vector<Control> StackedBehaviour::controls(const Object& object, Ticks time) const {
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

/// On the nearest edge of any mask.
void StackedBehaviour::addControl(Object& object, const Ray& ray, double /*slack*/,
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

void StackedBehaviour::removeControl(Object& object, std::size_t index) const {
    const std::vector<Stacked::Stencil> masks = stackedAt(object, 0).masks;
    std::size_t mask = 0;
    while (index >= masks[mask].points.size())
        index -= masks[mask++].points.size();
    removeListEntry(object, pointsOfMask(object, mask), index);
}

Behaviour::Doubts StackedBehaviour::doubts(const Document& /*document*/,
                                           const Object& object) const {
    const Stacked stacked = stackedAt(object, 0);
    if (masksOf(stacked).size() == stacked.masks.size())
        return {};
    return {
        {"masks", fmt::format("those past {} edges are left out; a smooth one has {} to a point",
                              mostMaskEdges, edgesInACurve)}};
}

} // namespace ember
