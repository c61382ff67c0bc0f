#include "kinds/particles/trails.h"

#include "core/parallel.h"
#include "kinds/particles/appearance_evaluator.h"
#include "kinds/particles/bursts.h"
#include "kinds/particles/emitter_space.h"
#include "kinds/particles/particle_forces.h"
#include "kinds/particles/ribbon_builder.h"

#include <algorithm>
#include <numeric>

namespace ember::particles {
namespace {

/// The look of a particle, which its trail inherits.
struct TrailSource {
    RibbonBuilder::Owner owner;
    float size;
    glm::vec4 color;
};

/// Gives trail points their width and colour.
class TrailStyle {
public:
    TrailStyle(const Emitter& emitter, const sim::InstanceBatch& instances,
               const sim::EvalContext& context, RibbonBuilder& builder)
        : emitter_(emitter), instances_(instances), time_(context.time),
          random_(context.document, context.object), builder_(builder) {}

    TrailSource sourceOf(const ParticlePool& pool, std::size_t index) const {
        const Particle particle{pool.id[index], {}, pool.birth[index], pool.death[index]};
        const glm::vec4& color = instances_.colors[index];
        return {{particle.id, particle.birth, particle.lifeFractionAt(time_), color.a},
                instances_.sizes[index],
                color};
    }

    void addPoint(TrailSource source, const glm::vec3& position, double along) const {
        const std::uint64_t id = source.owner.id;
        const double taper =
            random_.sampleCurve(emitter_.widthAlongTrail, along, id, RandomChannel::TrailWidth);
        const glm::vec4 tint = emitter_.colorAlongTrail.at(
            along, [&] { return static_cast<float>(random_.uniform(id, RandomChannel::Red)); });
        source.owner.opacity *= tint.a;

        // The points of a ribbon belong to different particles, but its texture scrolls as one.
        if (emitter_.trail == TrailMode::Ribbon)
            source.owner = {0, 0, source.owner.lifeFraction, source.owner.opacity};
        builder_.add(
            {position, static_cast<float>(source.size * emitter_.trailWidth * std::max(taper, 0.0)),
             source.color * glm::vec4(glm::vec3(tint), 1) * tint.a, static_cast<float>(along)},
            source.owner);
    }

    void endRibbon() const { builder_.endRibbon(); }

private:
    const Emitter& emitter_;
    const sim::InstanceBatch& instances_;
    Ticks time_;
    ParticleRandom random_;
    RibbonBuilder& builder_;
};

void addSampledTrail(Particle particle, const TrailSource& source,
                     std::span<const TrailHistory::Sample> samples, const TrailStyle& style,
                     const EmitterSpace& space, Ticks now) {
    const auto span = static_cast<double>(std::max<Ticks>(now - samples.back().time, 1));
    for (const TrailHistory::Sample& sample : samples) {
        particle.motion.position = sample.position;
        style.addPoint(source, space.toWorld(particle, sample.time).position,
                       static_cast<double>(now - sample.time) / span);
    }
    style.endRibbon();
}

void addParticleTrails(const ParticlePool& pool, const TrailStyle& style,
                       const sim::EvalContext& context, std::int64_t step) {
    const TrailHistory history(context.object.stored<Emitter>(), context.document);
    const EmitterSpace space(context);
    std::vector<TrailHistory::Sample> samples;
    for (std::size_t i = 0; i < pool.size(); ++i) {
        const Particle particle = pool.get(i);
        history.read(pool, i, {context.time, particle.motion.position}, step, samples);
        addSampledTrail(particle, style.sourceOf(pool, i), samples, style, space, context.time);
    }
}

void addOrphanedTrails(std::span<const OrphanedTrail> orphans, const TrailStyle& style,
                       const sim::EvalContext& context) {
    const Ticks oldest = context.time - toTicks(context.object.stored<Emitter>().trailTime);
    const EmitterSpace space(context);
    AppearanceEvaluator appearance(context.document, context.object);
    for (auto [particle, samples] : orphans) {
        const auto expired = std::ranges::find_if(
            samples, [&](const TrailHistory::Sample& sample) { return sample.time <= oldest; });
        if (expired == samples.begin())
            continue;
        if (expired != samples.end()) {
            *expired = TrailHistory::between(expired[-1], *expired, oldest);
            samples.erase(expired + 1, samples.end());
        }
        appearance.setParticle(particle, particle.death, particle.motion.velocity);
        const glm::vec4 color = appearance.color();
        addSampledTrail(particle,
                        {{particle.id, particle.birth, 1, color.a}, appearance.size(), color},
                        samples, style, space, context.time);
    }
}

/// Joins particles from the youngest to the oldest. Each parent particle of a sub-emitter gets its
/// own ribbon, and a teleport of the emitter starts a new one.
void addRibbons(const ParticlePool& pool, const sim::InstanceBatch& instances,
                const TrailStyle& style, const sim::EvalContext& context) {
    std::vector<std::size_t> order(pool.size());
    std::iota(order.rbegin(), order.rend(), 0U);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::tie(pool.lineage[a], pool.birth[a]) > std::tie(pool.lineage[b], pool.birth[b]);
    });

    const bool mayJump = context.object.stored<Emitter>().space == SimulationSpace::World &&
                         sim::poseCanMove(context.document, context.object);
    const auto breaksBetween = [&](std::size_t younger, std::size_t older) {
        const Interval gap{pool.birth[older], pool.birth[younger]};
        return pool.lineage[younger] != pool.lineage[older] ||
               (mayJump && pool.lineage[older] == 0 && gap.length() > 0 &&
                sim::teleportsWithin(context.document, context.object, gap));
    };
    for (auto first = order.begin(); first != order.end();) {
        const auto last = std::adjacent_find(first, order.end(), breaksBetween);
        const std::span particles(first, last == order.end() ? last : last + 1);
        const double segments = std::max(1.0, static_cast<double>(particles.size()) - 1);
        for (std::size_t i = 0; i < particles.size(); ++i)
            style.addPoint(style.sourceOf(pool, particles[i]), instances.positions[particles[i]],
                           static_cast<double>(i) / segments);
        style.endRibbon();
        first += std::ssize(particles);
    }
}

/// A strand is its particle's trajectory through the current forces, so wind sways it. Its length
/// scales with size over life.
void addStrands(const ParticlePool& pool, const Emitter& emitter, const TrailStyle& style,
                const sim::EvalContext& context) {
    const ParticleForces forces(context, emitter,
                                sim::influencesAt(context, std::array{sim::InfluenceType::Force}));
    const EmitterSpace space(context);
    const ParticleRandom random(context.document, context.object);
    const auto points = static_cast<std::size_t>(emitter.trailPoints);
    const auto segments = static_cast<double>(points - 1);
    std::vector<glm::vec3> positions(pool.size() * points);

    forEachChunk(pool.size(), dynamics::batchSize, [&](Chunk chunk) {
        ParticleBatch batch;
        forces.load(pool, chunk.begin, chunk.end, batch);
        dynamics::FloatBatch seconds;
        for (std::size_t i = 0; i < batch.states.count; ++i) {
            const double life = pool.get(chunk.begin + i).lifeFractionAt(context.time);
            const double grown = random.sampleCurve(emitter.sizeOverLife, life, batch.ids[i],
                                                    RandomChannel::SizeCurve);
            seconds[i] = static_cast<float>(emitter.trailTime * std::max(grown, 0.0) / segments);
        }

        dynamics::KinematicBatch next;
        dynamics::ForceBatch forceBatch;
        for (std::size_t point = 0; point < points; ++point) {
            if (point > 0) {
                dynamics::integrate(
                    emitter.integrator,
                    [&](const dynamics::KinematicBatch& at, dynamics::ForceBatch& out) {
                        forces.evaluate(batch, at, out);
                    },
                    batch.states, seconds, next, forceBatch);
                dynamics::addStartingPositions(batch.states, next);
                batch.states = next;
            }
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                Particle particle = pool.get(i);
                const glm::vec3 reached = batch.states.position.at(i - chunk.begin);
                if (glm::length(reached) < model::maxPropertyValue)
                    particle.motion.position = reached;
                positions[i * points + point] = space.toWorld(particle, context.time).position;
            }
        }
    });

    for (std::size_t i = 0; i < pool.size(); ++i) {
        const TrailSource source = style.sourceOf(pool, i);
        for (std::size_t point = 0; point < points; ++point)
            style.addPoint(source, positions[i * points + point],
                           static_cast<double>(point) / segments);
        style.endRibbon();
    }
}

} // namespace

sim::Ribbons buildTrails(const ParticlePool& pool, std::span<const OrphanedTrail> orphans,
                         const sim::InstanceBatch& instances, const sim::EvalContext& context,
                         std::int64_t recordedStep) {

    auto emitter = context.object.settingsAt<Emitter>(context.time);
    if (emitter.materialScope == MaterialScope::Particles)
        emitter.material = {};
    std::optional<MaterialEvaluator> evaluator;
    if (!emitter.material.isPlain() || emitter.trailTileLength > 0 ||
        context.object.isKeyed(&Emitter::material)) {
        const bool isRibbon = emitter.trail == TrailMode::Ribbon;
        const Ticks earliest = pool.earliestBirthBefore(
            orphans.empty() ? context.time
                            : std::ranges::min(orphans, {}, [](const OrphanedTrail& orphan) {
                                  return orphan.particle.birth;
                              }).particle.birth);
        evaluator.emplace(emitter.material, context, isRibbon ? 0 : earliest,
                          isRibbon || isPermanent(context.document, emitter));
    }

    sim::BillboardMaterial material = instances.material;
    material.texture = model::resolveTexture(context.document.assets(),
                                             {model::MediaType::Image, emitter.trailTexture});
    RibbonBuilder builder(std::move(material), evaluator ? &*evaluator : nullptr,
                          ParticleRandom(context.document, context.object),
                          emitter.trailTileLength);
    const TrailStyle style(emitter, instances, context, builder);
    if (emitter.trail == TrailMode::PerParticle) {
        addParticleTrails(pool, style, context, recordedStep);
        addOrphanedTrails(orphans, style, context);
    } else if (emitter.trail == TrailMode::Ribbon) {
        addRibbons(pool, instances, style, context);
    } else {
        addStrands(pool, emitter, style, context);
    }

    sim::Ribbons ribbons = builder.take();
    ribbons.isMirrored =
        glm::determinant(sim::rigidPose(context.document, context.object, context.time).matrix) < 0;
    return ribbons;
}

} // namespace ember::particles
