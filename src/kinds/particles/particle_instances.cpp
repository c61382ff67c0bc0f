#include "kinds/particles/particle_instances.h"

#include "algo/procedural/sprites.h"
#include "algo/volumes/metaballs.h"
#include "core/parallel.h"
#include "core/split_float.h"
#include "kinds/particles/appearance_evaluator.h"
#include "kinds/particles/emitter_space.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::particles {
namespace {

constexpr std::size_t appearanceGrain = 4096;

sim::RenderMode particleRenderModeOf(const Emitter& emitter) {
    constexpr std::array billboardModes{sim::RenderMode::Billboard, sim::RenderMode::AxialBillboard,
                                        sim::RenderMode::AxialBillboard,
                                        sim::RenderMode::OrientedQuad,
                                        sim::RenderMode::OrientedQuad};
    const std::array modes{billboardModes.at(static_cast<std::size_t>(emitter.alignment)),
                           sim::RenderMode::StretchedBillboard,
                           sim::RenderMode::Point,
                           sim::RenderMode::Mesh,
                           sim::RenderMode::Hidden,
                           sim::RenderMode::Hidden,
                           sim::RenderMode::Hidden};
    return modes.at(static_cast<std::size_t>(emitter.renderAs));
}

image::Flipbook particleFlipbookOf(const Emitter& emitter, const model::Document& document,
                                   Ticks time) {
    if (emitter.renderAs != RenderAs::Billboard && emitter.renderAs != RenderAs::StretchedBillboard)
        return *procedural::builtInSprite("disc");

    image::Flipbook flipbook =
        model::resolveTexture(document.assets(), {model::MediaType::Image, emitter.texture});
    if (flipbook.frames == 1 && !procedural::builtInSprite(emitter.texture)) {
        flipbook.columns = std::min(static_cast<int>(emitter.columns), flipbook.sheet->width);
        flipbook.rows = std::min(static_cast<int>(emitter.rows), flipbook.sheet->height);
        flipbook.frames = flipbook.columns * flipbook.rows;
    }
    const std::optional<noise::ProceduralTexture> pattern =
        sim::proceduralTextureOf(document, emitter.pattern, time);
    return pattern ? noise::bakePatternFlipbook(flipbook, *pattern) : flipbook;
}

/// The arrays are sized for `count` instances, but not filled.
sim::InstanceBatch allocateParticleInstances(std::size_t count, const sim::EvalContext& context) {
    const model::SettingsView<Emitter> settings(context.object, context.time);
    const Emitter& emitter = settings.get();
    sim::InstanceBatch instances;
    instances.name = "particles";
    instances.renderMode = particleRenderModeOf(emitter);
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
    if (instances.renderMode == sim::RenderMode::Mesh)
        instances.mesh = model::resolveMesh(context.document.assets(), emitter.particleMesh);

    instances.resize(count);
    if (instances.renderMode == sim::RenderMode::Billboard &&
        (emitter.angle != model::Range{} || emitter.spin != model::Range{} ||
         context.object.isKeyed(model::ObjectPart::Settings)))
        instances.angles.resize(count);
    if (instances.renderMode == sim::RenderMode::AxialBillboard ||
        instances.renderMode == sim::RenderMode::OrientedQuad || instances.mesh)
        instances.orientations.resize(count);
    if (instances.renderMode == sim::RenderMode::StretchedBillboard)
        instances.headings.resize(count);
    if (instances.material.texture.frames > 1)
        instances.frames.resize(count);
    return instances;
}

} // namespace

void addMetaballsOrVolume(const sim::EvalContext& context, sim::FrameObject& frameObject) {
    const RenderAs renderAs = context.object.stored<Emitter>().renderAs;
    const sim::InstanceBatch& instances = frameObject.instances.value();
    if ((renderAs != RenderAs::Metaballs && renderAs != RenderAs::Volume) || instances.count() == 0)
        return;
    const auto emitter = context.object.settingsAt<Emitter>(context.time);
    if (renderAs == RenderAs::Volume) {
        frameObject.volume = std::make_shared<const volumes::Volume>(volumes::voxelizeParticles(
            {instances.positions, instances.sizes, instances.colors}, emitter.density,
            static_cast<int>(emitter.voxels), emitter.selfShadow));
        return;
    }

    glm::dvec4 sum(0);
    for (const glm::vec4& color : instances.colors)
        sum += color;
    glm::vec4 color = sum / static_cast<double>(instances.count());
    const glm::dvec3 origin = instances.positions.front();
    auto mesh = std::make_shared<const geometry::Mesh>(volumes::buildMetaballMesh(
        instances.positions, instances.sizes, emitter.metaballDetail, origin));
    if (!mesh->indices.empty())
        frameObject.surfaces.push_back({std::move(mesh), glm::translate(glm::dmat4(1), origin),
                                        color, true, emitter.castsShadow,
                                        sim::makeSurfaceMaterial(emitter.gloss)});
}

sim::InstanceBatch buildParticleInstances(const ParticlePool& pool,
                                          const sim::EvalContext& context) {
    sim::InstanceBatch instances = allocateParticleInstances(pool.size(), context);
    const EmitterSpace space(context);
    if (pool.optionalArrays.remainders ||
        context.object.stored<Emitter>().space == SimulationSpace::Local)
        instances.positionRemainders.resize(pool.size());
    const glm::dquat emitterRotation =
        sim::rigidPose(context.document, context.object, context.time).orientation;
    const model::Object* colorSource =
        context.document.findReferenced(context.object.stored<Emitter>().colorsFrom);
    const sim::ColorProvider::ParticleColorFunction colorOf =
        colorSource ? sim::capabilityOf<sim::ColorProvider>(*colorSource)
                          ->particleColors({context.document, *colorSource, context.time})
                    : nullptr;
    const std::uint64_t owner = ParticleRandom(context.document, context.object).key();
    forEachChunk(pool.size(), appearanceGrain, [&](Chunk chunk) {
        AppearanceEvaluator appearance(context.document, context.object);
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Particle particle = pool.get(i);
            const dynamics::KinematicState motion = space.toWorld(particle, context.time);
            appearance.setParticle(particle, context.time, motion.velocity);
            instances.ids[i] = particle.id;
            instances.positions[i] = motion.position;
            instances.velocities[i] = motion.velocity;
            instances.ages[i] = static_cast<float>(toSeconds(context.time - particle.birth));
            instances.sizes[i] = appearance.size();
            instances.colors[i] = appearance.color();
            if (colorOf)
                instances.colors[i] *= glm::vec4(colorOf(owner, particle.id), 1);
            if (!instances.angles.empty())
                instances.angles[i] =
                    static_cast<float>(glm::radians(glm::mod(appearance.angle(), 360.0)));
            if (!instances.orientations.empty())
                instances.orientations[i] = appearance.orientation(
                    emitterRotation, space.headingOf(particle, motion.velocity));
            if (!instances.headings.empty())
                instances.headings[i] = space.headingOf(particle, motion.velocity);
            if (!instances.positionRemainders.empty())
                instances.positionRemainders[i] = splitFloatRemainder(motion.position);
            if (!instances.frames.empty())
                instances.frames[i] = appearance.flipbookFrame(instances.material.texture.frames);
        }
    });
    return instances;
}

} // namespace ember::particles
