#include "kinds/particles/instance_writer.h"

#include "core/parallel.h"
#include "core/prefetch.h"
#include "core/split_float.h"
#include "kinds/particles/appearance_evaluator.h"

namespace ember::particles {
namespace {

constexpr std::size_t instanceGrain = 8192;

void interleave(const std::array<std::span<float>, 3>& axes, std::size_t first, std::size_t count,
                glm::vec3* __restrict vectors) {
    dynamics::withSimd([=, x = &axes[0][first], y = &axes[1][first], z = &axes[2][first]] {
        for (std::size_t i = 0; i < count; ++i)
            vectors[i] = {x[i], y[i], z[i]};
    });
}

} // namespace

InstanceWriter::InstanceWriter(const sim::StateContext& context, const ParticleRandom& random,
                               std::size_t count, bool hasRemainders, sim::InstanceBatch& instances)
    : context_(context), emitter_(context.compiled.settingsAs<CompiledEmitter>()),
      instances_(instances), random_(random) {
    const auto prepare = [&](const ParticleLook& look) {
        look.prepare(instances_, count);
        hasOptionalArrays_ = look.hasOptionalArrays();
    };
    if (const ParticleLook* look = emitter_.constantLook(context))
        prepare(*look);
    else
        prepare(ParticleLook(model::SettingsView<Emitter>(context.object, context.time).get(),
                             context));

    const sim::Pose pose = context.compiled.rigidPose(context.document, context.time);
    orientation_ = pose.orientation;
    scaleSigns_ = pose.scaleSigns;

    const Emitter& emitter = emitter_.stored;
    if (hasRemainders || emitter.space == SimulationSpace::Local)
        instances_.positionRemainders.resize(count);
    if (hasOptionalArrays_ || !instances_.positionRemainders.empty())
        space_.emplace(context);
    if (const model::Object* source = context.document.findReferenced(emitter.colorsFrom))
        colorOf_ = sim::capabilityOf<sim::ColorProvider>(*source)->particleColors(
            {context.document, *source, context.time});
}

void InstanceWriter::write(const ParticlePool& pool, std::size_t begin, std::size_t end,
                           std::size_t target) {
    AppearanceEvaluator appearance(context_.object, random_, emitter_.storedColor);
    for (std::size_t first = begin; first < end;
         first += dynamics::batchSize, target += dynamics::batchSize) {
        const std::size_t count = std::min(dynamics::batchSize, end - first);
        const auto part = [&](auto& array) { return std::span(array).subspan(target, count); };
        // The processor prefetches long arrays by itself. Positions and velocities are needed at
        // once.
        const bool isShort = count < dynamics::batchSize;
        if (isShort) {
            prefetchStart(part(instances_.ids));
            prefetchStart(part(instances_.ages), part(instances_.sizes));
        }
        writeMotion(pool, first, count, target);
        if (isShort)
            prefetchStart(part(instances_.colors));
        std::copy_n(&pool.id[first], count, &instances_.ids[target]);

        appearance.evaluateBatch({pool, first, part(instances_.velocities), part(instances_.ages),
                                  part(instances_.sizes), part(instances_.colors)},
                                 context_.time);
        for (std::size_t i = 0; colorOf_ && i < count; ++i)
            instances_.colors[target + i] *=
                glm::vec4(colorOf_(random_.key(), pool.id[first + i]), 1);
        for (std::size_t i = 0; hasOptionalArrays_ && i < count; ++i)
            writeOptionalArrays(pool.get(first + i), target + i, appearance);
    }
}

void InstanceWriter::writeAll(const ParticlePool& pool, std::size_t target) {
    forEachChunk(pool.size(), instanceGrain,
                 [&](Chunk chunk) { write(pool, chunk.begin, chunk.end, target + chunk.begin); });
}

void InstanceWriter::finish() {
    if (scaleSigns_ == glm::dvec3(1))
        return;

    // A particle that follows its velocity already points the mirrored way.
    if (emitter_.stored.facesVelocity())
        instances_.axisScale.x *= static_cast<float>(scaleSigns_.x * scaleSigns_.y * scaleSigns_.z);
    else
        instances_.mirror(scaleSigns_, orientation_);
}

void InstanceWriter::writeMotion(const ParticlePool& pool, std::size_t first, std::size_t count,
                                 std::size_t target) {
    if (instances_.positionRemainders.empty()) {
        interleave(pool.position, first, count, &instances_.positions[target]);
        interleave(pool.velocity, first, count, &instances_.velocities[target]);
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const dynamics::KinematicState motion =
            space_.value().toWorld(pool.get(first + i), context_.time);
        instances_.positions[target + i] = motion.position;
        instances_.velocities[target + i] = motion.velocity;
        instances_.positionRemainders[target + i] = splitFloatRemainder(motion.position);
    }
}

void InstanceWriter::writeOptionalArrays(const Particle& particle, std::size_t target,
                                         AppearanceEvaluator& appearance) {
    const glm::dvec3 velocity = instances_.velocities[target];
    appearance.setParticle(particle, context_.time, velocity);
    if (!instances_.angles.empty())
        instances_.angles[target] =
            static_cast<float>(glm::radians(glm::mod(appearance.angle(), 360.0)));
    if (!instances_.orientations.empty())
        instances_.orientations[target] =
            appearance.orientation(orientation_, space_.value().headingOf(particle, velocity));
    if (!instances_.scales.empty())
        instances_.scales[target] = appearance.axisScales();
    if (!instances_.headings.empty())
        instances_.headings[target] = space_.value().headingOf(particle, velocity);
    if (!instances_.frames.empty())
        instances_.frames[target] = appearance.flipbookFrame(instances_.material.texture.frames);
}

} // namespace ember::particles
