#include "render/data/defocus.h"

#include "algo/procedural/sprites.h"
#include "core/memoize_derived.h"

namespace ember::render {
namespace {

/// In premultiplied linear light.
struct MeanColor {
    explicit MeanColor(const image::Image& image) {
        glm::dvec4 sum(0);
        for (int i = 0; i < image.width * image.height; ++i) {
            const glm::vec4 color = image.linearAt(i % image.width, i / image.width);
            sum += glm::vec4(glm::vec3(color), 1) * color.a;
        }
        value = sum / static_cast<double>(image.pixels.size());
    }

    glm::vec4 value{0};
};

const image::Flipbook& bokehDisc() {
    return *procedural::builtInSprite("disc");
}

float blurDiameterOf(const sim::View& camera, double depth) {
    return depth > 0
               ? static_cast<float>(std::min(camera.lens.blurDiameterAt(depth),
                                             2 * maxBlurFraction * camera.lens.halfHeightAt(depth)))
               : 0;
}

void removeInvisible(sim::InstanceBatch& instances) {
    const Buffer<glm::vec4> colors = instances.colors;
    sim::InstanceBatch::forEachArray([&](auto array) {
        auto& values = instances.*array;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (colors[i] != glm::vec4(0))
                std::swap(values[kept++], values[i]);
        }
        values.resize(kept);
    });
}

} // namespace

DefocusedBillboards defocus(const sim::InstanceBatch& instances, const sim::View& camera,
                            double pixelHeight) {
    const image::Flipbook& disc = bokehDisc();
    DefocusedBillboards result{instances, instances};
    const bool isStretched = instances.renderMode == sim::RenderMode::StretchedBillboard;
    const bool isPoint = instances.renderMode == sim::RenderMode::Point;
    static_cast<sim::InstanceStyle&>(result.discs) = {
        .renderMode = isStretched ? instances.renderMode : sim::RenderMode::Billboard,
        .material = instances.material,
        .mesh = {},
        .meshFrames = {},
        .surfaceStyle = {},
        .stretchSeconds = instances.stretchSeconds};
    result.discs.material.texture = disc;
    result.discs.material.effect = nullptr;
    result.discs.material.castsShadow = false;
    result.discs.frames.clear();
    result.discs.scales.clear();

    // An effect material or a distortion has no simple mean, so it keeps its own look.
    const bool becomesDisc =
        !instances.material.effect && instances.material.blend != sim::BlendMode::Distortion;
    const glm::vec4 meanOverDisc =
        memoizeDerived<MeanColor>(instances.material.texture.sheet)->value /
        memoizeDerived<MeanColor>(disc.sheet)->value;
    const glm::vec2 frame = instances.material.texture.frameSize();
    for (std::size_t i = 0; i < instances.count(); ++i) {
        const double depth = camera.depthOf(instances.exactPosition(i));
        const float blur = blurDiameterOf(camera, depth);
        const glm::vec2 extent =
            isPoint
                ? glm::vec2(instances.pointPixels *
                            static_cast<float>(2 * camera.lens.halfHeightAt(depth) / pixelHeight))
                : glm::abs(glm::vec2(instances.extentOf(i))) * glm::vec2(1, frame.y / frame.x);
        const float size = std::sqrt(extent.x * extent.y);
        if (!(size > 0)) {
            result.discs.colors[i] = glm::vec4(0);
            continue;
        }
        const float spread = std::hypot(size, blur);
        const float share = becomesDisc ? glm::smoothstep(0.5F * size, 1.5F * size, blur) : 0;
        const float streak = isStretched ? glm::length(instances.velocities[i]) *
                                               std::min(instances.stretchSeconds, instances.ages[i])
                                         : 0;
        const float dilution = size * (size + streak) / (spread * (spread + streak));

        result.textured.sizes[i] *= spread / size;
        result.textured.colors[i] *= (1 - share) * (isPoint ? 1 : dilution);
        result.discs.sizes[i] = spread;
        result.discs.colors[i] *= meanOverDisc * (share * dilution);
    }
    removeInvisible(result.textured);
    removeInvisible(result.discs);
    return result;
}

sim::Ribbons defocus(sim::Ribbons ribbons, const sim::View& camera) {
    for (sim::Ribbons::Point& point : ribbons.points) {
        const float spread =
            std::hypot(point.width, blurDiameterOf(camera, camera.depthOf(point.position)));
        point.color *= spread > 0 ? std::abs(point.width) / spread : 1;
        point.width = spread;
    }
    return ribbons;
}

} // namespace ember::render
