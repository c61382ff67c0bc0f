#include "kinds/particles/trails.h"

#include "core/parallel.h"
#include "kinds/particles/emitter_space.h"
#include "kinds/particles/influences.h"

#include <numeric>

namespace ember {
namespace {

/// Gives trail points their width and colour.
class TrailStyle {
public:
    TrailStyle(const Emitter& emitter, const Population& many, const Moment& moment)
        : emitter_(emitter), many_(many), draws_(moment.document, moment.object) {}

    Ribbons::Point pointOf(std::size_t particle, const glm::vec3& position, double along) const {
        const std::uint64_t id = many_.ids[particle];
        const double taper = draws_.along(emitter_.widthAlongTrail, along, id, Draw::TrailWidth);
        const glm::vec4 tint = emitter_.colorAlongTrail.at(
            along, [&] { return static_cast<float>(draws_.uniform(id, Draw::Red)); });
        return {
            position,
            static_cast<float>(many_.sizes[particle] * emitter_.trailWidth * std::max(taper, 0.0)),
            many_.colors[particle] * glm::vec4(glm::vec3(tint), 1) * tint.a,
            static_cast<float>(along)};
    }

private:
    const Emitter& emitter_;
    const Population& many_;
    Draws draws_;
};

void endRibbon(Ribbons& ribbons) {
    ribbons.ends.push_back(static_cast<std::uint32_t>(ribbons.points.size()));
}

void addWakes(const Pool& pool, const TrailStyle& style, const Moment& moment, std::int64_t step,
              Ribbons& ribbons) {
    const WakeLog log(moment.object.stored<Emitter>(), moment.document);
    const EmitterSpace space(moment);
    std::vector<WakeLog::Sample> samples;
    for (std::size_t i = 0; i < pool.size(); ++i) {
        Particle particle = pool.get(i);
        log.read(pool, i, {moment.time, particle.motion.position}, step, samples);
        const auto span =
            static_cast<double>(std::max<Ticks>(moment.time - samples.back().time, 1));
        for (const WakeLog::Sample& sample : samples) {
            particle.motion.position = sample.position;
            ribbons.points.push_back(
                style.pointOf(i, space.inWorld(particle, sample.time).position,
                              static_cast<double>(moment.time - sample.time) / span));
        }
        endRibbon(ribbons);
    }
}

/// Joins particles from the youngest to the oldest. Each parent particle of a sub-emitter gets its
/// own ribbon, and a teleport of the emitter starts a new one.
void addRibbons(const Pool& pool, const Population& many, const TrailStyle& style,
                const Moment& moment, Ribbons& ribbons) {
    std::vector<std::size_t> order(pool.size());
    std::iota(order.rbegin(), order.rend(), 0U);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::tie(pool.lineage[a], pool.birth[a]) > std::tie(pool.lineage[b], pool.birth[b]);
    });

    const bool mayJump = moment.object.stored<Emitter>().space == Space::World &&
                         moves(moment.document, moment.object);
    const auto breaksBetween = [&](std::size_t younger, std::size_t older) {
        const Interval gap{pool.birth[older], pool.birth[younger]};
        return pool.lineage[younger] != pool.lineage[older] ||
               (mayJump && pool.lineage[older] == 0 && gap.length() > 0 &&
                jumpsWithin(moment.document, moment.object, gap));
    };
    for (auto first = order.begin(); first != order.end();) {
        const auto last = std::adjacent_find(first, order.end(), breaksBetween);
        const std::span members(first, last == order.end() ? last : last + 1);
        const double pieces = std::max(1.0, static_cast<double>(members.size()) - 1);
        for (std::size_t i = 0; i < members.size(); ++i)
            ribbons.points.push_back(style.pointOf(members[i], many.positions[members[i]],
                                                   static_cast<double>(i) / pieces));
        endRibbon(ribbons);
        first += std::ssize(members);
    }
}

/// A strand is its particle's trajectory through the current forces, so wind sways it. Its length
/// scales with size over life.
void addStrands(const Pool& pool, const Emitter& emitter, const TrailStyle& style,
                const Moment& moment, Ribbons& ribbons) {
    const Influences influences(moment, emitter,
                                surroundingsAt(moment, std::array{Influence::Force}));
    const EmitterSpace space(moment);
    const Draws draws(moment.document, moment.object);
    const auto points = static_cast<std::size_t>(emitter.trailPoints);
    const auto pieces = static_cast<double>(points - 1);
    ribbons.points.resize(pool.size() * points);
    for (std::size_t i = 1; i <= pool.size(); ++i)
        ribbons.ends.push_back(static_cast<std::uint32_t>(i * points));

    forEachChunk(pool.size(), batchSize, [&](Chunk chunk) {
        Batch batch;
        influences.load(pool, chunk.begin, chunk.end, batch);
        Lane seconds;
        for (std::size_t i = 0; i < batch.motions.count; ++i) {
            const double life = pool.get(chunk.begin + i).lifeAt(moment.time);
            const double grown =
                draws.along(emitter.sizeOverLife, life, batch.ids[i], Draw::SizeCurve);
            seconds[i] = static_cast<float>(emitter.trailTime * std::max(grown, 0.0) / pieces);
        }

        Motions next;
        Pulls pulls;
        for (std::size_t point = 0; point < points; ++point) {
            if (point > 0) {
                integrate(
                    emitter.integrator,
                    [&](const Motions& at, Pulls& out) { influences.pullsOn(batch, at, out); },
                    batch.motions, seconds, next, pulls);
                addStartingPositions(batch.motions, next);
                batch.motions = next;
            }
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                Particle particle = pool.get(i);
                const glm::vec3 reached = batch.motions.position.at(i - chunk.begin);
                if (glm::length(reached) < largestNumber)
                    particle.motion.position = reached;
                ribbons.points[i * points + point] =
                    style.pointOf(i, space.inWorld(particle, moment.time).position,
                                  static_cast<double>(point) / pieces);
            }
        }
    });
}

} // namespace

WakeLog::WakeLog(const Emitter& emitter, const Document& document)
    : steps_(document.steps()), length_(toTicks(emitter.trailTime)), samples_(Rate::filling(1, 1)) {
    if (emitter.trail != Trail::Wake)
        return;
    const double stepsLong = emitter.trailTime * steps_.perSecond();
    const std::int64_t stride =
        std::llround(std::ceil(stepsLong / static_cast<double>(emitter.trailPoints - 1)));
    ringSize_ = std::llround(std::ceil(stepsLong / static_cast<double>(stride))) + 1;
    samples_ = Rate::filling(1, stride);

    // Every iteration of a loop takes its samples at the same steps.
    if (const std::optional<Loop>& loop = document.loop()) {
        const std::int64_t lap = steps_.indexAt(loop->lap.length());
        samples_ = Rate::filling(std::max<std::int64_t>(1, lap / stride), lap);
        ringSize_ *= (stride - 1) / lap + 1;
    }
}

void WakeLog::begin(Pool& pool, std::size_t index) {
    if (pool.extras.trailSlots > 0)
        pool.trails[index * pool.extras.trailSlots] = pool.positionAt(index);
}

void WakeLog::record(Pool& pool, std::int64_t step) const {
    if (ringSize_ == 0 || samples_.snap(step) != step)
        return;
    const std::size_t slot = slotOf(samples_.indexAt(step));
    for (std::size_t i = 0; i < pool.size(); ++i)
        pool.trails[i * slots() + slot] = pool.positionAt(i);
}

void WakeLog::read(const Pool& pool, std::size_t index, const Sample& head, std::int64_t step,
                   std::vector<Sample>& samples) const {
    const std::span<const glm::vec3> own = std::span(pool.trails).subspan(index * slots(), slots());
    const Ticks birth = pool.birth[index];
    const Ticks oldest = std::max(birth, head.time - length_);
    const std::int64_t latest = samples_.indexAt(step);

    samples.assign(1, head);
    for (std::int64_t n = latest; n > latest - ringSize_ && samples.back().time > oldest; --n) {
        const Ticks time = steps_.timeOf(samples_.timeOf(n));
        Sample sample = time > birth ? Sample{time, own[slotOf(n)]} : Sample{birth, own[0]};
        if (sample.time < oldest) {
            const Sample& newer = samples.back();
            const double share = static_cast<double>(newer.time - oldest) /
                                 static_cast<double>(newer.time - sample.time);
            sample = {oldest, glm::mix(newer.position, sample.position, share)};
        }
        samples.push_back(sample);
    }
}

std::size_t WakeLog::slotOf(std::int64_t sample) const {
    return 1 + sample - floorDivide(sample, ringSize_) * ringSize_;
}

std::optional<Ribbons> trailsOf(const Pool& pool, const Population& many, const Moment& moment,
                                std::int64_t recordedStep) {
    if (moment.object.stored<Emitter>().trail == Trail::None)
        return std::nullopt;

    const auto emitter = moment.object.settingsAt<Emitter>(moment.time);
    Ribbons ribbons{{}, {}, many.material};
    ribbons.material.picture =
        pictureIn(moment.document.assets(), {Media::Image, emitter.trailSprite});
    const TrailStyle style(emitter, many, moment);
    if (emitter.trail == Trail::Wake)
        addWakes(pool, style, moment, recordedStep, ribbons);
    else if (emitter.trail == Trail::Ribbon)
        addRibbons(pool, many, style, moment, ribbons);
    else
        addStrands(pool, emitter, style, moment, ribbons);
    return ribbons;
}

} // namespace ember
