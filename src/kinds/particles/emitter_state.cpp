#include "kinds/particles/emitter_state.h"

#include "kinds/particles/appearance.h"
#include "kinds/particles/bursts.h"
#include "kinds/particles/emitter_space.h"
#include "kinds/particles/launcher.h"
#include "kinds/particles/trails.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr std::size_t launchGrain = 256;

/// The longest chain of sub-emitters that can trigger each other within one step.
constexpr int longestChain = 8;

/// The total over all of one emitter's particle trails or strands.
constexpr std::int64_t mostTrailPoints = 2'000'000;

/// The particle limit, lowered to fit `maxTrailPoints`. It ignores `Emitter::maxAlive`.
std::int64_t budget(const Emitter& emitter) {
    return emitter.hasOwnTrails()
               ? std::min(emitter.maxParticles, mostTrailPoints / emitter.trailPoints)
               : emitter.maxParticles;
}

} // namespace

void EmitterState::advance(const Step& step) {
    const auto& emitter = step.object.stored<Emitter>();
    const WakeLog wakes(emitter, step.document);
    const bool canTouch = !step.surroundings.colliders.empty() || !step.surroundings.waters.empty();
    pool_.extras = {.contacts = pool_.extras.contacts || canTouch,
                    .mass = hasMasses(step.object),
                    .tint = emitter.inheritColor || emitter.shape == EmitterShape::Picture,
                    .lineage = emitter.trail == Trail::Ribbon,
                    .heading = emitter.facesVelocity(),
                    .remainders = pool_.extras.remainders,
                    .trailSlots = wakes.slots()};
    pool_.resize(pool_.size());
    pool_.recordHeadings();
    step_ = step.index;
    wakes.record(pool_, step.index - 1);

    const Mover mover(step);
    const Mover::Report report = mover.moveAll(pool_);
    take(report);
    if (report.diedEarly || nextDeath_ <= step.until)
        nextDeath_ = pool_.removeDead(step.until, 0);

    bornInStep_ = 0;
    std::deque<Event> places;
    const auto crowd = step.crowds.find(emitter.agents);
    bear(step, mover, [&](Births& births) {
        if (crowd == step.crowds.end() || emitter.triggerOnly)
            return schedule_.addDue(step, births);
        Births due{budget(emitter)};
        schedule_.addDue(step, due);
        addOnAgents(step, *crowd->second, due.list, places, births);
        births.turnedAway |= due.turnedAway;
    });
}

void EmitterState::receive(const Step& step, std::span<const Event> events, int generation) {
    if (generation >= longestChain) {
        cutChain_ = true;
        return;
    }
    bear(step, Mover(step), [&](Births& births) { schedule_.addCaused(step, events, births); });
}

/// Particles born before `resumeStep` are dead by `target`. They could matter only by using up
/// capacity, so no steps are skipped if the emitter might have been full.
std::int64_t EmitterState::leap(const Document& document, const Object& object, std::int64_t from,
                                std::int64_t target) {
    const auto& emitter = object.stored<Emitter>();
    const Rate steps = document.steps();
    const std::int64_t life =
        steps.indexAt(std::min(longestLife(object), toTicks(longestSeconds))) + 2;
    const std::int64_t landing = target - life;
    const bool isSimple = !emitter.triggerOnly && emitter.agents.empty() &&
                          emitter.ratePerMetre == 0 && !object.isKeyed(&Emitter::ratePerMetre) &&
                          !object.isKeyed(&Emitter::lifetime) &&
                          std::ranges::all_of(emitter.spawns, &std::string::empty, &Spawn::emitter);
    if (landing <= std::max<std::int64_t>(from, 0) || !isSimple)
        return from;

    const std::int64_t earlier =
        std::max(landing - life, steps.indexAt(-toTicks(emitter.preRoll)) - 1);
    std::int64_t room =
        (emitter.cap > 0 ? std::min(emitter.cap, budget(emitter)) : budget(emitter)) - 2 -
        static_cast<std::int64_t>(
            std::min(Schedule().pass(document, object, earlier, target), 1e12));
    forEachBurstBirth(emitter, 0, {steps.timeOf(earlier), steps.timeOf(target)},
                      [&](std::uint64_t, Ticks) { return --room >= 0; });
    if (room < 0)
        return from;

    schedule_.pass(document, object, from, landing);
    pool_.resize(0);
    return landing;
}

void EmitterState::addMasses(const Document& document, const Object& object, Interval step,
                             std::vector<PointMass>& masses) const {
    const glm::dmat4 placing = EmitterSpace::placing({document, object, step.middle()});
    const std::uint64_t owner = Draws(document, object).key();
    const double seconds = toSeconds(step.length()) / 2;
    for (std::size_t i = 0; i < pool_.size(); ++i) {
        const Particle particle = pool_.get(i);
        const glm::vec3 place =
            transformPoint(placing, particle.motion.position + particle.motion.velocity * seconds);
        if (glm::length(place) < Mover::furthest)
            masses.push_back({place, particle.mass, combine(owner, particle.id)});
    }
}

void EmitterState::addMovers(const Moment& moment, std::vector<Body>& movers) const {
    const EmitterSpace space(moment);
    for (std::size_t i = 0; i < pool_.size(); ++i) {
        const Particle particle = pool_.get(i);
        const Motion motion = space.inWorld(particle, moment.time);
        movers.push_back({particle.id, motion.position, motion.velocity});
    }
}

void EmitterState::present(const Moment& moment, FrameObject& shown) const {
    shown.population = appearanceOf(pool_, moment);
    shown.ribbons = trailsOf(pool_, *shown.population, moment, step_ - 1);
    addMergedLook(moment, shown);
    shown.warnings = warnings(moment.object.stored<Emitter>());
}

/// A particle that dies in the step of its birth frees its capacity for another.
void EmitterState::bear(const Step& step, const Mover& mover,
                        const std::function<void(Births&)>& schedule) {
    const auto& emitter = step.object.stored<Emitter>();
    Births births{roomFor(emitter)};
    births.makeRoom = [&](Births& full) {
        admit(step, mover, std::exchange(full.list, {}));
        full.room = roomFor(emitter);
    };
    schedule(births);
    admit(step, mover, births.list);
    reachedBudget_ |= births.turnedAway && (emitter.cap == 0 || emitter.cap > budget(emitter) ||
                                            bornInStep_ >= budget(emitter));
}

/// The particle limit also bounds the births in one step, however soon those particles die.
std::int64_t EmitterState::roomFor(const Emitter& emitter) const {
    const std::int64_t most =
        emitter.cap > 0 ? std::min(emitter.cap, budget(emitter)) : budget(emitter);
    return std::min(most - std::ssize(pool_), budget(emitter) - bornInStep_);
}

void EmitterState::admit(const Step& step, const Mover& mover, const std::vector<Birth>& births) {
    if (births.empty())
        return;
    bornInStep_ += std::ssize(births);
    const std::size_t first = pool_.size();
    pool_.resize(first + births.size());
    const auto launchAll = [&] {
        forEachChunk(births.size(), launchGrain, [&](Chunk chunk) {
            Launcher launcher(step.document, step.object);
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                const Particle particle = launcher.launch(births[i]);
                pool_.set(first + i, particle, particle.motion.position);
                WakeLog::begin(pool_, first + i);
            }
        });
    };
    launchAll();
    if (pool_.needsRemainders(first, pool_.size())) {
        pool_.addRemainders();
        launchAll();
    }

    take(mover.moveNewborn(pool_, first));
    nextDeath_ = std::min(nextDeath_, pool_.removeDead(step.until, first));
}

void EmitterState::take(const Mover::Report& report) {
    if (report.needsRemainders)
        pool_.addRemainders();
    lostAny_ |= report.lostAny;
    droppedEvents_ |= report.droppedEvents;
}

std::vector<std::string> EmitterState::warnings(const Emitter& emitter) const {
    std::vector<std::string> all;
    if (reachedBudget_)
        all.push_back(fmt::format("reached its limit of {} particles, so some were not emitted; {} "
                                  "or emit fewer",
                                  budget(emitter),
                                  budget(emitter) < emitter.maxParticles ? "lower trail_points"
                                                                         : "raise max_particles"));
    if (cutChain_)
        all.push_back(fmt::format("is in a chain of more than {} sub-emitters within one step, "
                                  "which was cut short",
                                  longestChain));
    if (droppedEvents_)
        all.push_back(fmt::format("triggered sub-emitters more than {} times in one "
                                  "step, so some did not fire",
                                  Spawner::mostEvents));
    if (schedule_.droppedRuns())
        all.push_back(
            fmt::format("was playing its bursts for {} events at once, so it ignored some",
                        Schedule::mostRuns));
    if (lostAny_)
        all.emplace_back("lost particles that were flung out of all range; weaken the forces or "
                         "raise the scene's step_rate");
    return all;
}

} // namespace ember
