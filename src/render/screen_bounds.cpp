#include "render/screen_bounds.h"

namespace ember::render {

glm::ivec4 screenBoundsOf(std::span<const sim::Surface> surfaces, const RenderView& renderView) {
    const glm::ivec2 size = renderView.region().size;
    const glm::ivec4 everything(0, 0, size);

    // With more, finding the bounds would cost more than it saves.
    constexpr std::size_t maxSurfaces = 1000;
    if (surfaces.size() > maxSurfaces)
        return everything;

    const sim::View& camera = renderView.camera;
    const glm::dmat4 worldToClip = camera.eyeToClip(renderView.aspect()) * camera.worldToEye();
    glm::dvec2 low(1);
    glm::dvec2 high(-1);
    for (const sim::Surface& surface : surfaces) {
        for (const glm::dvec3& corner :
             geometry::worldBoundsOf(surface.mesh, surface.world).corners()) {
            const glm::dvec4 clip = worldToClip * glm::dvec4(corner, 1);
            if (!(clip.w > 1e-9 && clip.w < 1e30))
                return everything;
            low = glm::min(low, glm::dvec2(clip) / clip.w);
            high = glm::max(high, glm::dvec2(clip) / clip.w);
        }
    }

    constexpr double marginPixels = 2;
    const auto toPixel = [&](const glm::dvec2& point, double margin) {
        return glm::ivec2(glm::clamp((point + 1.0) / 2.0 * glm::dvec2(renderView.size) +
                                         glm::dvec2(renderView.viewport()) + margin,
                                     glm::dvec2(0), glm::dvec2(size)));
    };
    const glm::ivec2 corner = toPixel(low, -marginPixels);
    return {corner, glm::max(toPixel(high, marginPixels) - corner, 0)};
}

} // namespace ember::render
