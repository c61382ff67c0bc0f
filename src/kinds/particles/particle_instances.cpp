#include "kinds/particles/particle_instances.h"

#include "algo/volumes/metaballs.h"
#include "core/parallel.h"
#include "core/split_float.h"
#include "kinds/particles/appearance_evaluator.h"
#include "kinds/particles/bursts.h"
#include "kinds/particles/emitter_space.h"
#include "kinds/particles/material_evaluator.h"
#include "kinds/particles/particle_style.h"
#include "sim/surface_style.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace ember::particles {
namespace {

constexpr std::size_t appearanceGrain = 4096;

/// The particles' effect material, and what it reads from each of them.
void addParticleMaterial(const ParticlePool& pool, const Emitter& emitter,
                         const sim::EvalContext& context, sim::InstanceBatch& instances) {
    const bool isShaded =
        emitter.materialShadesParticles() &&
        (!emitter.material.isPlain() || context.object.isKeyed(&Emitter::material));
    if (!emitter.hasParticleTexture() || !(isShaded || emitter.rendersMeshes()))
        return;

    static const Material plain;
    const MaterialEvaluator material(isShaded ? emitter.material : plain, context,
                                     pool.earliestBirthBefore(context.time),
                                     isPermanent(context.document, emitter));
    instances.material.effect = material.build(
        {emitter.renderAs == RenderAs::EffectMesh && emitter.effectMesh.isClosed(), false});
    instances.materialInputs.resize(pool.size());
    const ParticleRandom random(context.document, context.object);
    forEachChunk(pool.size(), appearanceGrain, [&](Chunk chunk) {
        AppearanceEvaluator appearance(context.document, context.object);
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Particle particle = pool.get(i);
            appearance.setParticle(particle, context.time, instances.velocities[i]);
            instances.materialInputs[i] =
                material.inputsFor(random, particle.id, particle.birth,
                                   particle.lifeFractionAt(context.time), appearance.opacity());
            instances.materialInputs[i].frame =
                appearance.flipbookFrame(instances.material.texture.frames);
        }
    });
}

void addEffectMeshes(const ParticlePool& pool, const Emitter& emitter,
                     const sim::EvalContext& context, sim::InstanceBatch& instances) {
    const ParticleRandom random(context.document, context.object);
    std::vector<glm::dvec2> lives(pool.size());
    for (std::size_t i = 0; i < pool.size(); ++i)
        lives[i] = {pool.get(i).lifeFractionAt(context.time),
                    random.uniform(pool.id[i], RandomChannel::MeshShape)};
    assignEffectMeshes(emitter.effectMesh, lives, instances);
}

/// A particle that follows its velocity already points the mirrored way.
void mirrorWithEmitter(const Emitter& emitter, const sim::Pose& pose,
                       sim::InstanceBatch& instances) {
    if (emitter.facesVelocity())
        instances.axisScale.x *=
            static_cast<float>(pose.scaleSigns.x * pose.scaleSigns.y * pose.scaleSigns.z);
    else
        instances.mirror(pose.scaleSigns, pose.orientation);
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
        sim::SurfaceStyle()
            .withGloss(emitter.gloss)
            .addSurfaces({std::move(mesh), glm::translate(glm::dmat4(1), origin), color, true,
                          emitter.castsShadow},
                         frameObject.surfaces);
}

sim::InstanceBatch buildParticleInstances(const ParticlePool& pool,
                                          const sim::EvalContext& context) {
    const model::SettingsView<Emitter> settings(context.object, context.time);
    const Emitter& emitter = settings.get();
    sim::InstanceBatch instances = allocateParticleInstances(pool.size(), emitter, context);
    const EmitterSpace space(context);
    if (pool.optionalArrays.remainders ||
        context.object.stored<Emitter>().space == SimulationSpace::Local)
        instances.positionRemainders.resize(pool.size());
    const sim::Pose pose = sim::rigidPose(context.document, context.object, context.time);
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
                    pose.orientation, space.headingOf(particle, motion.velocity));
            if (!instances.scales.empty())
                instances.scales[i] = appearance.axisScales();
            if (!instances.headings.empty())
                instances.headings[i] = space.headingOf(particle, motion.velocity);
            if (!instances.positionRemainders.empty())
                instances.positionRemainders[i] = splitFloatRemainder(motion.position);
            if (!instances.frames.empty())
                instances.frames[i] = appearance.flipbookFrame(instances.material.texture.frames);
        }
    });

    addParticleMaterial(pool, emitter, context, instances);
    if (emitter.renderAs == RenderAs::EffectMesh)
        addEffectMeshes(pool, emitter, context, instances);
    mirrorWithEmitter(emitter, pose, instances);
    return instances;
}

std::vector<sim::ParticleLight> buildParticleLights(const sim::InstanceBatch& instances,
                                                    const sim::EvalContext& context) {
    if (context.object.stored<Emitter>().lightIntensity == 0 &&
        !context.object.isKeyed(&Emitter::lightIntensity))
        return {};

    const auto emitter = context.object.settingsAt<Emitter>(context.time);
    std::vector<sim::ParticleLight> lights;
    for (std::size_t i = 0; i < instances.count(); ++i) {
        const glm::vec3 color = instances.colors[i] * static_cast<float>(emitter.lightIntensity);
        if (color != glm::vec3(0))
            lights.push_back({instances.positions[i], color});
    }
    std::ranges::stable_sort(lights, std::greater(), [](const sim::ParticleLight& light) {
        return glm::dot(light.color, light.color);
    });
    lights.resize(std::min<std::size_t>(lights.size(), emitter.maxLights));
    return lights;
}

} // namespace ember::particles
