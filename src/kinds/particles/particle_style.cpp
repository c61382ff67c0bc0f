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

} // namespace

ParticleLook::ParticleLook(const Emitter& emitter, const sim::EvalContext& context) {
    style_.renderMode = particleRenderModeOf(emitter, context.object);
    style_.material = {particleFlipbookOf(emitter, context.document, context.time),
                       emitter.blend,
                       emitter.blendFrames,
                       emitter.lit,
                       emitter.castsShadow,
                       static_cast<float>(emitter.softParticleDistance),
                       static_cast<float>(emitter.distortion),
                       static_cast<float>(emitter.sortBias)};
    style_.heightScale = static_cast<float>(emitter.heightScale);
    style_.stretchSeconds = static_cast<float>(emitter.stretchTime);
    style_.pointPixels = static_cast<float>(emitter.pointSize);
    if (emitter.renderAs == RenderAs::Mesh) {
        const geometry::MeshPtr mesh =
            model::resolveMesh(context.document.assets(),
                               sim::meshAssetKey(emitter.particleMesh, emitter.meshMaterials));
        style_.mesh = emitter.fitsMesh ? geometry::fittedToUnitSize(mesh) : mesh;
    }

    if (emitter.canRotate())
        chooseRotationsAndScales(emitter, context.object);
    hasHeadings_ = style_.renderMode == sim::RenderMode::StretchedBillboard;
    hasFrames_ = style_.material.texture.frames > 1 && !emitter.rendersMeshes();
}

void ParticleLook::chooseRotationsAndScales(const Emitter& emitter, const model::Object& object) {
    style_.axisScale = emitter.axisScale;
    style_.pivot = emitter.pivot;
    hasScales_ = !emitter.sizeXOverLife.staysAt(1) || !emitter.sizeYOverLife.staysAt(1) ||
                 !emitter.sizeZOverLife.staysAt(1);
    hasOrientations_ = style_.renderMode != sim::RenderMode::Billboard;
    style_.orientsToView = hasOrientations_ && emitter.resolvedAlignment() == Alignment::Camera;
    hasAngles_ =
        !hasOrientations_ && (emitter.angle != model::Range{} || emitter.spin != model::Range{} ||
                              object.isKeyed(model::ObjectPart::Settings));
}

void ParticleLook::prepare(sim::InstanceBatch& instances, std::size_t count) const {
    static_cast<sim::InstanceStyle&>(instances) = style_;
    if (instances.name.empty())
        instances.name = "particles";
    instances.resize(count);
    instances.angles.resize(hasAngles_ ? count : 0);
    instances.orientations.resize(hasOrientations_ ? count : 0);
    instances.scales.resize(hasScales_ ? count : 0);
    instances.headings.resize(hasHeadings_ ? count : 0);
    instances.frames.resize(hasFrames_ ? count : 0);
    instances.materialInputs.clear();
    instances.positionRemainders.clear();
}

} // namespace ember::particles
