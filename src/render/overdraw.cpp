#include "render/overdraw.h"

#include "core/memoize.h"
#include "sim/surface_style.h"

#include <algorithm>

namespace ember::render {
namespace {

/// A plain white material whose texture has the same aspect ratio, since that shapes a billboard.
sim::BillboardMaterial solidMaterialLike(const sim::BillboardMaterial& material) {
    constexpr std::size_t cachedShapes = 16;
    const glm::dvec2 frame = material.texture.frameSize();
    const glm::ivec2 size =
        glm::max(glm::ivec2(glm::round(64.0 * frame / std::max(frame.x, frame.y))), 1);
    return {.texture = {memoize<image::Image, cachedShapes>(size, [&] {
                return image::Image{
                    size.x, size.y,
                    std::vector(static_cast<std::size_t>(size.x) * size.y, glm::u8vec4(255))};
            })}};
}

} // namespace

sim::Frame overdrawOf(const sim::Frame& frame) {
    const glm::vec4 layer(overdrawPerLayer, 0);
    const glm::vec4 black(0, 0, 0, 1);
    sim::Frame counted{frame.time, black, {}, frame.objects};
    for (sim::FrameObject& object : counted.objects) {
        object.volume.reset();
        object.layer.reset();
        object.light.reset();
        object.particleLights.clear();
        object.otherPlaybacks.clear();
        for (sim::Surface& surface : object.surfaces)
            surface = {surface.mesh, surface.world, surface.color.a >= 1 ? black : layer, false,
                       false};

        if (std::optional<sim::InstanceBatch>& instances = object.instances) {
            const bool canBeOpaque = instances->renderMode == sim::RenderMode::Mesh &&
                                     !instances->material.effect &&
                                     instances->material.blend != sim::BlendMode::Additive;
            for (glm::vec4& color : instances->colors)
                color = canBeOpaque && color.a >= 1 ? black : layer;
            instances->material = solidMaterialLike(instances->material);
            instances->surfaceStyle =
                std::make_shared<const sim::SurfaceStyle>(sim::SurfaceStyle::coverageOnly());
        }
        if (object.ribbons) {
            object.ribbons->material = solidMaterialLike(object.ribbons->material);
            for (sim::Ribbons::Point& point : object.ribbons->points)
                point.color = layer;
        }
    }
    return counted;
}

} // namespace ember::render
