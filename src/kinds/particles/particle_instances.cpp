#include "kinds/particles/particle_instances.h"

#include "algo/volumes/metaballs.h"
#include "algo/volumes/particle_volume.h"
#include "core/parallel.h"
#include "kinds/particles/appearance_evaluator.h"
#include "kinds/particles/bursts.h"
#include "kinds/particles/instance_writer.h"
#include "kinds/particles/material_evaluator.h"
#include "sim/surface_style.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace ember::particles {
namespace {

constexpr std::size_t appearanceGrain = 4096;

bool isShadedByMaterial(const model::Object& object, const Emitter& emitter) {
    return emitter.materialShadesParticles() &&
           (!emitter.material.isPlain() || object.isKeyed(&Emitter::material));
}

bool hasEffectMaterial(const model::Object& object, const Emitter& emitter) {
    return emitter.hasParticleTexture() &&
           (isShadedByMaterial(object, emitter) || emitter.rendersMeshes());
}

/// The particles' effect material, and what it reads from each of them.
void addParticleMaterial(const ParticlePool& pool, const Emitter& emitter,
                         const sim::EvalContext& context, sim::InstanceBatch& instances) {
    if (!hasEffectMaterial(context.object, emitter))
        return;

    static const Material plain;
    const MaterialEvaluator material(
        isShadedByMaterial(context.object, emitter) ? emitter.material : plain, context,
        pool.earliestBirthBefore(context.time), isPermanent(context.document, emitter));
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

} // namespace

void addMetaballsOrVolume(const sim::EvalContext& context, sim::FrameObject& frameObject) {
    const RenderAs renderAs = context.object.stored<Emitter>().renderAs;
    const sim::InstanceBatch& instances = frameObject.instances.value();
    if (instances.count() == 0)
        return;
    const auto emitter = context.object.settingsAt<Emitter>(context.time);
    if (!isGameRuntime && renderAs == RenderAs::Volume) {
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

bool needsWholePool(const model::Object& object) {
    const auto& emitter = object.stored<Emitter>();
    return emitter.trail != TrailMode::None || emitter.renderAs == RenderAs::EffectMesh ||
           hasEffectMaterial(object, emitter);
}

void writeParticleInstances(const ParticlePool& pool, const sim::StateContext& context,
                            const ParticleRandom& random, sim::InstanceBatch& instances) {
    InstanceWriter writer(context, random, pool.size(), pool.optionalArrays.remainders, instances);
    writer.writeAll(pool, 0);
    if (context.compiled.settingsAs<CompiledEmitter>().needsWholePool) {
        const model::SettingsView<Emitter> settings(context.object, context.time);
        addParticleMaterial(pool, settings.get(), context, instances);
        if (settings.get().renderAs == RenderAs::EffectMesh)
            addEffectMeshes(pool, settings.get(), context, instances);
    }
    writer.finish();
}

std::vector<sim::ParticleLight> buildParticleLights(const sim::InstanceBatch& instances,
                                                    const sim::EvalContext& context) {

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
