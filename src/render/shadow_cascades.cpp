#include "render/shadow_cascades.h"

#include <cmath>

namespace ember::render {
namespace {

/// Widths are quantised, and centres snapped to whole texels, so that shadows do not shimmer.
double quantisedWidth(double width) {
    return std::exp2(std::ceil(2 * std::log2(width)) / 2);
}

/// A large caster that is round the camera, such as a terrain, counts as a little way off.
double nearestCasterDepth(std::span<const geometry::Bounds> casters, const sim::View& camera) {
    double nearest = HUGE_VAL;
    for (const geometry::Bounds& box : casters) {
        if (camera.depthOf(box.centre()) + box.radius() > 0)
            nearest = std::min(
                nearest, std::max(glm::distance(camera.position,
                                                glm::clamp(camera.position, box.min, box.max)),
                                  0.03 * box.radius()));
    }
    return nearest;
}

} // namespace

std::vector<sim::View> fitShadowCascades(const glm::dquat& lightOrientation,
                                         const geometry::Bounds& bounds,
                                         std::span<const geometry::Bounds> casters,
                                         const sim::View& camera, double aspect, int mapSize) {
    const double widest = quantisedWidth(2.02 * bounds.radius() + 1e-3);
    const glm::dquat toLight = glm::conjugate(lightOrientation);
    const auto viewAround = [&](const glm::dvec3& centre, double width) {
        const double texelSize = width / mapSize;
        const glm::dvec2 snapped = glm::round(glm::dvec2(toLight * centre) / texelSize) * texelSize;
        return sim::View{
            lightOrientation * glm::dvec3(snapped, (toLight * bounds.centre()).z + widest),
            lightOrientation,
            {.orthographic = true, .height = width, .nearClip = 0, .farClip = 2 * widest}};
    };
    std::vector<sim::View> views{viewAround(bounds.centre(), widest)};

    // A cascade holds the view from the nearest caster to some depth.
    const double nearest = nearestCasterDepth(casters, camera);
    const auto widthFor = [&](double depth) {
        return std::max(2.2 * camera.lens.halfHeightAt(depth) * std::max(aspect, 1.0),
                        depth - nearest);
    };
    const double firstDepth = nearest + std::max(1.5 * nearest, 1e-3);
    const double ratio = widest / widthFor(firstDepth);
    if (!(ratio > 2))
        return views;

    const auto count = static_cast<int>(
        std::min<double>(std::ceil(std::log(ratio) / std::log(4.0)), maxShadowCascades - 1));
    for (int i = 1; i <= count; ++i) {
        const double depth = firstDepth * std::pow(ratio, 1 - static_cast<double>(i) / count);
        const double width = quantisedWidth(widthFor(depth));
        if (width < views.back().lens.height)
            views.push_back(viewAround(
                camera.position + camera.forward() * (0.4 * nearest + 0.55 * depth), width));
    }
    return views;
}

} // namespace ember::render
