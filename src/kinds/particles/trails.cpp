#include "kinds/particles/trails.h"

#include "core/parallel.h"
#include "kinds/particles/emitter_space.h"
#include "kinds/particles/particle_forces.h"

#include <numeric>

namespace ember::particles {
namespace {

/// Gives trail points their width and colour.
class TrailStyle {
public:
    TrailStyle(const Emitter& emitter, const sim::InstanceBatch& instances,
               const sim::EvalContext& context)
        : emitter_(emitter), instances_(instances), random_(context.document, context.object) {}

    sim::Ribbons::Point pointOf(std::size_t particle, const glm::vec3& position,
                                double along) const {
        const std::uint64_t id = instances_.ids[particle];
        const double taper =
            random_.sampleCurve(emitter_.widthAlongTrail, along, id, RandomChannel::TrailWidth);
        const glm::vec4 tint = emitter_.colorAlongTrail.at(
            along, [&] { return static_cast<float>(random_.uniform(id, RandomChannel::Red)); });
        return {position,
                static_cast<float>(instances_.sizes[particle] * emitter_.trailWidth *
                                   std::max(taper, 0.0)),
                instances_.colors[particle] * glm::vec4(glm::vec3(tint), 1) * tint.a,
                static_cast<float>(along)};
    }

private:
    const Emitter& emitter_;
    const sim::InstanceBatch& instances_;
    ParticleRandom random_;
};

void endRibbon(sim::Ribbons& ribbons) {
    ribbons.ends.push_back(static_cast<std::uint32_t>(ribbons.points.size()));
}

void addParticleTrails(const ParticlePool& pool, const TrailStyle& style,
                       const sim::EvalContext& context, std::int64_t step, sim::Ribbons& ribbons) {
    const TrailHistory history(context.object.stored<Emitter>(), context.document);
    const EmitterSpace space(context);
    std::vector<TrailHistory::Sample> samples;
    for (std::size_t i = 0; i < pool.size(); ++i) {
        Particle particle = pool.get(i);
        history.read(pool, i, {context.time, particle.motion.position}, step, samples);
        const auto span =
            static_cast<double>(std::max<Ticks>(context.time - samples.back().time, 1));
        for (const TrailHistory::Sample& sample : samples) {
            particle.motion.position = sample.position;
            ribbons.points.push_back(
                style.pointOf(i, space.toWorld(particle, sample.time).position,
                              static_cast<double>(context.time - sample.time) / span));
        }
        endRibbon(ribbons);
    }
}

/// Joins particles from the youngest to the oldest. Each parent particle of a sub-emitter gets its
/// own ribbon, and a teleport of the emitter starts a new one.
void addRibbons(const ParticlePool& pool, const sim::InstanceBatch& instances,
                const TrailStyle& style, const sim::EvalContext& context, sim::Ribbons& ribbons) {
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
            ribbons.points.push_back(style.pointOf(particles[i], instances.positions[particles[i]],
                                                   static_cast<double>(i) / segments));
        endRibbon(ribbons);
        first += std::ssize(particles);
    }
}

/// A strand is its particle's trajectory through the current forces, so wind sways it. Its length
/// scales with size over life.
void addStrands(const ParticlePool& pool, const Emitter& emitter, const TrailStyle& style,
                const sim::EvalContext& context, sim::Ribbons& ribbons) {
    const ParticleForces forces(context, emitter,
                                sim::influencesAt(context, std::array{sim::InfluenceType::Force}));
    const EmitterSpace space(context);
    const ParticleRandom random(context.document, context.object);
    const auto points = static_cast<std::size_t>(emitter.trailPoints);
    const auto segments = static_cast<double>(points - 1);
    ribbons.points.resize(pool.size() * points);
    for (std::size_t i = 1; i <= pool.size(); ++i)
        ribbons.ends.push_back(static_cast<std::uint32_t>(i * points));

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
                ribbons.points[i * points + point] =
                    style.pointOf(i, space.toWorld(particle, context.time).position,
                                  static_cast<double>(point) / segments);
            }
        }
    });
}

} // namespace

TrailHistory::TrailHistory(const Emitter& emitter, const model::Document& document)
    : steps_(document.stepRate()), length_(toTicks(emitter.trailTime)),
      samples_(Rate::fromCount(1, 1)) {
    if (emitter.trail != TrailMode::PerParticle)
        return;
    const double stepsLong = emitter.trailTime * steps_.perSecond();
    const std::int64_t stride =
        std::llround(std::ceil(stepsLong / static_cast<double>(emitter.trailPoints - 1)));
    ringSize_ = std::llround(std::ceil(stepsLong / static_cast<double>(stride))) + 1;
    samples_ = Rate::fromCount(1, stride);

    // Every iteration of a loop takes its samples at the same steps.
    if (const std::optional<Loop>& loop = document.loop()) {
        const std::int64_t periodSteps = steps_.indexAt(loop->period.length());
        samples_ = Rate::fromCount(std::max<std::int64_t>(1, periodSteps / stride), periodSteps);
        ringSize_ *= (stride - 1) / periodSteps + 1;
    }
}

void TrailHistory::begin(ParticlePool& pool, std::size_t index) {
    if (pool.optionalArrays.trailSlots > 0)
        pool.trails[index * pool.optionalArrays.trailSlots] = pool.positionAt(index);
}

void TrailHistory::record(ParticlePool& pool, std::int64_t step) const {
    if (ringSize_ == 0 || samples_.snap(step) != step)
        return;
    const std::size_t ringSlot = slotOf(samples_.indexAt(step));
    for (std::size_t i = 0; i < pool.size(); ++i)
        pool.trails[i * slots() + ringSlot] = pool.positionAt(i);
}

void TrailHistory::read(const ParticlePool& pool, std::size_t index, const Sample& head,
                        std::int64_t step, std::vector<Sample>& samples) const {
    const std::span<const glm::vec3> ownSlots =
        std::span(pool.trails).subspan(index * slots(), slots());
    const Ticks birth = pool.birth[index];
    const Ticks oldest = std::max(birth, head.time - length_);
    const std::int64_t latest = samples_.indexAt(step);

    samples.assign(1, head);
    for (std::int64_t n = latest; n > latest - ringSize_ && samples.back().time > oldest; --n) {
        const Ticks time = steps_.timeOf(samples_.timeOf(n));
        Sample sample =
            time > birth ? Sample{time, ownSlots[slotOf(n)]} : Sample{birth, ownSlots[0]};
        if (sample.time < oldest) {
            const Sample& newer = samples.back();
            const double fraction = static_cast<double>(newer.time - oldest) /
                                    static_cast<double>(newer.time - sample.time);
            sample = {oldest, glm::mix(newer.position, sample.position, fraction)};
        }
        samples.push_back(sample);
    }
}

std::size_t TrailHistory::slotOf(std::int64_t sample) const {
    return 1 + sample - floorDivide(sample, ringSize_) * ringSize_;
}

std::optional<sim::Ribbons> buildTrails(const ParticlePool& pool,
                                        const sim::InstanceBatch& instances,
                                        const sim::EvalContext& context,
                                        std::int64_t recordedStep) {
    if (context.object.stored<Emitter>().trail == TrailMode::None)
        return std::nullopt;

    const auto emitter = context.object.settingsAt<Emitter>(context.time);
    sim::Ribbons ribbons{{}, {}, instances.material};
    ribbons.material.texture = model::resolveTexture(
        context.document.assets(), {model::MediaType::Image, emitter.trailTexture});
    const TrailStyle style(emitter, instances, context);
    if (emitter.trail == TrailMode::PerParticle)
        addParticleTrails(pool, style, context, recordedStep, ribbons);
    else if (emitter.trail == TrailMode::Ribbon)
        addRibbons(pool, instances, style, context, ribbons);
    else
        addStrands(pool, emitter, style, context, ribbons);
    return ribbons;
}

} // namespace ember::particles
