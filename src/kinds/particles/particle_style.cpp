#include "kinds/particles/particle_style.h"

#include "algo/procedural/sprites.h"
#include "kinds/particles/appearance_evaluator.h"

#include <algorithm>

namespace ember::particles {
namespace {

sim::RenderMode billboardModeOf(const Emitter& emitter, const model::Object& object) {
    const Alignment alignment = emitter.resolvedAlignment();
    if (alignment == Alignment::Horizontal || alignment == Alignment::Tumble)
        return sim::RenderMode::OrientedQuad;
    if (alignment != Alignment::Camera)
        return sim::RenderMode::AxialBillboard;
    return rotatesOnThreeAxes(object) ? sim::RenderMode::OrientedQuad : sim::RenderMode::Billboard;
}

sim::RenderMode particleRenderModeOf(const Emitter& emitter, const model::Object& object) {
    switch (emitter.renderAs) {
    case RenderAs::Billboard:
        return billboardModeOf(emitter, object);
    case RenderAs::StretchedBillboard:
        return sim::RenderMode::StretchedBillboard;
    case RenderAs::Point:
        return sim::RenderMode::Point;
    default:
        return emitter.rendersMeshes() ? sim::RenderMode::Mesh : sim::RenderMode::Hidden;
    }
}

image::Flipbook particleFlipbookOf(const Emitter& emitter, const model::Document& document,
                                   Ticks time) {
    if (!emitter.hasParticleTexture())
        return *procedural::builtInSprite("disc");

    image::Flipbook flipbook =
        model::resolveTexture(document.assets(), {model::MediaType::Image, emitter.texture});
    if (flipbook.frames == 1 && !procedural::builtInSprite(emitter.texture)) {
        flipbook.columns = std::min(static_cast<int>(emitter.columns), flipbook.sheet->width);
        flipbook.rows = std::min(static_cast<int>(emitter.rows), flipbook.sheet->height);
        flipbook.frames = flipbook.columns * flipbook.rows;
    }
    flipbook.firstFrame = std::min(static_cast<int>(emitter.firstFrame), flipbook.frames - 1);
    flipbook.frames -= flipbook.firstFrame;
    if (emitter.frameCount > 0)
        flipbook.frames = std::min(flipbook.frames, static_cast<int>(emitter.frameCount));

    const std::optional<noise::ProceduralTexture> pattern =
        sim::proceduralTextureOf(document, emitter.pattern, time);
    return pattern ? noise::bakePatternFlipbook(flipbook, *pattern) : flipbook;
}

void allocateRotationsAndScales(std::size_t count, const Emitter& emitter,
                                const model::Object& object, sim::InstanceBatch& instances) {
    instances.axisScale = emitter.axisScale;
    instances.pivot = emitter.pivot;
    if (!emitter.sizeXOverLife.staysAt(1) || !emitter.sizeYOverLife.staysAt(1) ||
        !emitter.sizeZOverLife.staysAt(1))
        instances.scales.resize(count);

    if (instances.renderMode != sim::RenderMode::Billboard) {
        instances.orientsToView = emitter.resolvedAlignment() == Alignment::Camera;
        instances.orientations.resize(count);
    } else if (emitter.angle != model::Range{} || emitter.spin != model::Range{} ||
               object.isKeyed(model::ObjectPart::Settings)) {
        instances.angles.resize(count);
    }
}

} // namespace

sim::InstanceBatch allocateParticleInstances(std::size_t count, const Emitter& emitter,
                                             const sim::EvalContext& context) {
    sim::InstanceBatch instances;
    instances.name = "particles";
    instances.renderMode = particleRenderModeOf(emitter, context.object);
    instances.material = {particleFlipbookOf(emitter, context.document, context.time),
                          emitter.blend,
                          emitter.blendFrames,
                          emitter.lit,
                          emitter.castsShadow,
                          static_cast<float>(emitter.softParticleDistance),
                          static_cast<float>(emitter.distortion),
                          static_cast<float>(emitter.sortBias)};
    instances.heightScale = static_cast<float>(emitter.heightScale);
    instances.stretchSeconds = static_cast<float>(emitter.stretchTime);
    instances.pointPixels = static_cast<float>(emitter.pointSize);
    if (emitter.renderAs == RenderAs::Mesh) {
        const geometry::MeshPtr mesh =
            model::resolveMesh(context.document.assets(),
                               sim::meshAssetKey(emitter.particleMesh, emitter.meshMaterials));
        instances.mesh = emitter.fitsMesh ? geometry::fittedToUnitSize(mesh) : mesh;
    }

    instances.resize(count);
    if (emitter.canRotate())
        allocateRotationsAndScales(count, emitter, context.object, instances);
    if (instances.renderMode == sim::RenderMode::StretchedBillboard)
        instances.headings.resize(count);
    if (instances.material.texture.frames > 1 && !emitter.rendersMeshes())
        instances.frames.resize(count);
    return instances;
}

} // namespace ember::particles
