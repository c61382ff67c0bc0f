#include "kinds/particles/pool.h"

#include "algo/dynamics/integrator.h"
#include "algo/dynamics/lanes.h"
#include "core/parallel.h"
#include "core/prefetch.h"
#include "core/split_float.h"

#include <algorithm>
#include <utility>

namespace ember::particles {
namespace {

constexpr std::size_t scanningGrain = 64 * dynamics::batchSize;

/// Calls `visit` for each attribute with its entries per particle, and its array from each pool.
template <class Visit, class... Pools>
void forEachArray(const ParticlePool::OptionalArrays& optionalArrays, Visit visit,
                  Pools&... pools) {
    for (int axis = 0; axis < 3; ++axis) {
        visit(1, pools.position[axis]...);
        visit(1, pools.velocity[axis]...);
        visit(optionalArrays.remainders ? 1 : 0, pools.remainder[axis]...);
    }
    visit(1, pools.id...);
    visit(1, pools.birth...);
    visit(1, pools.death...);
    visit(optionalArrays.contacts ? 1 : 0, pools.contacts...);
    visit(optionalArrays.mass ? 1 : 0, pools.mass...);
    visit(optionalArrays.tint ? 1 : 0, pools.tint...);
    visit(optionalArrays.lineage ? 1 : 0, pools.lineage...);
    visit(optionalArrays.heading ? 1 : 0, pools.heading...);
    visit(optionalArrays.up ? 1 : 0, pools.up...);
    visit(optionalArrays.trailSlots, pools.trails...);
}

/// The same, with the arrays of a large pool in parallel.
template <class Visit, class... Pools>
void forEachArrayInParallel(std::size_t particles,
                            const ParticlePool::OptionalArrays& optionalArrays, Visit visit,
                            Pools&... pools) {
    constexpr std::size_t minParallelParticles = 16'384;
    if (particles <= minParallelParticles)
        return forEachArray(optionalArrays, visit, pools...);
    std::vector<std::function<void()>> jobs;
    const auto addJob = [&](std::size_t width, auto&... arrays) {
        jobs.emplace_back([&, width] { visit(width, arrays...); });
    };
    forEachArray(optionalArrays, addJob, pools...);
    parallelFor(jobs.size(), [&](std::size_t job) { jobs[job](); });
}

struct ParticleRun {
    std::size_t begin;
    std::size_t end;

    std::size_t length() const { return end - begin; }
};

struct Survivors {
    std::vector<ParticleRun> runs; ///< In order. The first may be empty.
    Ticks nextDeath = distantFuture;

    void add(std::size_t begin, std::size_t end, Ticks earliest) {
        if (runs.back().end != begin)
            runs.push_back({begin, end});
        runs.back().end = end;
        nextDeath = std::min(nextDeath, earliest);
    }
};

std::vector<Ticks> earliestDeathPerBatch(std::span<const Ticks> deaths) {
    std::vector<Ticks> earliest(chunkCount(deaths.size(), dynamics::batchSize));
    forEachChunk(deaths.size(), scanningGrain, [&](Chunk chunk) {
        dynamics::withSimd([&] {
            for (std::size_t begin = chunk.begin; begin < chunk.end; begin += dynamics::batchSize) {
                Ticks minimum = distantFuture;
                for (const Ticks death :
                     deaths.subspan(begin, std::min(dynamics::batchSize, chunk.end - begin)))
                    minimum = std::min(minimum, death);
                earliest[begin / dynamics::batchSize] = minimum;
            }
        });
    });
    return earliest;
}

/// Most batches have no death, and are kept whole.
Survivors survivorsOf(std::span<const Ticks> deaths, Ticks time, std::size_t first) {
    Survivors survivors{{{0, first}}};
    std::size_t end = first;
    for (const Ticks earliest : earliestDeathPerBatch(deaths.subspan(first))) {
        const std::size_t begin =
            std::exchange(end, std::min(end + dynamics::batchSize, deaths.size()));
        if (earliest > time)
            survivors.add(begin, end, earliest);
        for (std::size_t i = begin; earliest <= time && i < end; ++i) {
            if (deaths[i] > time)
                survivors.add(i, i + 1, deaths[i]);
        }
    }
    return survivors;
}

/// Moves the other runs up against `runs[fixed]`, and drops every entry outside the runs.
template <class T>
void compactParticleArray(SlidingArray<T>& array, std::size_t width,
                          std::span<const ParticleRun> runs, std::size_t fixed) {
    const auto at = [&](std::size_t index) { return array.begin() + index * width; };
    T* front = at(runs[fixed].begin);
    T* back = at(runs[fixed].end);
    for (std::size_t i = fixed; i-- > 0;)
        front = std::copy_backward(at(runs[i].begin), at(runs[i].end), front);
    for (const ParticleRun& run : runs.subspan(fixed + 1))
        back = std::copy(at(run.begin), at(run.end), back);
    array.resize(back - array.begin());
    array.dropFront(front - array.begin());
}

} // namespace

ParticlePool::ParticlePool(const ParticlePool& other) : optionalArrays(other.optionalArrays) {
    const auto copy = [](std::size_t /*width*/, auto& to, const auto& from) { to = from; };
    forEachArrayInParallel(other.size(), optionalArrays, copy, *this, other);
}

std::size_t ParticlePool::bytes() const {
    std::size_t total = 0;
    const auto add = [&](std::size_t /*width*/, const auto& array) {
        total += array.size() * sizeof array[0];
    };
    forEachArray(optionalArrays, add, *this);
    return total;
}

void ParticlePool::prefetch() const {
    forEachArray(
        optionalArrays,
        [](std::size_t /*width*/, const auto& array) { prefetchStart(std::span(array)); }, *this);
}

void ParticlePool::resize(std::size_t count) {
    const auto fit = [count](std::size_t width, auto& array) { array.resize(count * width); };
    forEachArray(optionalArrays, fit, *this);
}

void ParticlePool::assign(const ParticlePool& other, std::size_t begin, std::size_t end) {
    optionalArrays = other.optionalArrays;
    const auto copy = [&](std::size_t width, auto& to, const auto& from) {
        to.assign(from.begin() + begin * width, from.begin() + end * width);
    };
    forEachArray(optionalArrays, copy, *this, other);
}

void ParticlePool::setMotion(std::size_t index, const dynamics::KinematicState& motion,
                             const glm::vec3& start) {
    for (int axis = 0; axis < 3; ++axis) {
        position[axis][index] = static_cast<float>(motion.position[axis]);
        velocity[axis][index] = static_cast<float>(motion.velocity[axis]);
    }
    if (!optionalArrays.remainders)
        return;
    const glm::vec3 residue = splitFloatRemainder(motion.position);
    for (int axis = 0; axis < 3; ++axis)
        remainder[axis][index] = std::abs(start[axis]) >= splitFloatThreshold ? residue[axis] : 0;
}

void ParticlePool::storeMoved(std::size_t first, const dynamics::KinematicBatch& from,
                              dynamics::KinematicBatch& moved) {
    for (int axis = 0; axis < 3 && optionalArrays.remainders; ++axis) {
        for (std::size_t i = 0; i < from.count; ++i) {
            const float start = from.position[axis][i];
            const float move = moved.position[axis][i] += remainder[axis][first + i];
            remainder[axis][first + i] =
                std::abs(start) >= splitFloatThreshold ? move - ((start + move) - start) : 0;
        }
    }
    dynamics::addStartingPositions(from, moved);
    for (int axis = 0; axis < 3; ++axis) {
        std::copy_n(moved.position[axis].begin(), moved.count, &position[axis][first]);
        std::copy_n(moved.velocity[axis].begin(), moved.count, &velocity[axis][first]);
    }
}

bool ParticlePool::needsRemainders(std::size_t begin, std::size_t end) const {
    int farCount = 0;
    for (int axis = 0; axis < 3 && !optionalArrays.remainders; ++axis) {
        dynamics::withSimd([&] {
            int found = 0;
            for (const float coordinate : std::span(position[axis]).subspan(begin, end - begin))
                found += std::abs(coordinate) >= splitFloatThreshold ? 1 : 0;
            farCount += found;
        });
    }
    return farCount > 0;
}

void ParticlePool::addRemainders() {
    optionalArrays.remainders = true;
    resize(size());
}

Ticks ParticlePool::earliestBirthBefore(Ticks time) const {
    for (std::size_t i = 0; i < size(); ++i)
        time = std::min(time, birth[i]);
    return time;
}

void ParticlePool::recordHeadings() {
    for (std::size_t i = 0; i < heading.size(); ++i) {
        const glm::vec3 now = velocityAt(i);
        if (glm::dot(now, now) > restingSpeedLimit * restingSpeedLimit &&
            (!optionalArrays.contacts || contacts[i].stuckTo == 0))
            heading[i] = now;
    }
}

void ParticlePool::set(std::size_t index, const Particle& particle, const glm::vec3& start) {
    setMotion(index, particle.motion, start);
    if (optionalArrays.heading)
        heading[index] = particle.heading;
    if (optionalArrays.up)
        up[index] = particle.up;
    id[index] = particle.id;
    birth[index] = particle.birth;
    death[index] = particle.death;
    if (optionalArrays.contacts)
        contacts[index] = particle.contacts;
    if (optionalArrays.mass)
        mass[index] = particle.mass;
    if (optionalArrays.tint)
        tint[index] = particle.tint;
    if (optionalArrays.lineage)
        lineage[index] = particle.lineage;
}

Ticks ParticlePool::removeDead(Ticks time, std::size_t first) {
    const Survivors survivors = survivorsOf(death, time, first);
    const std::span<const ParticleRun> living = survivors.runs;
    if (living.front().end == size())
        return survivors.nextDeath;

    // The longest run stays in place, so when the oldest particles die first the arrays only slide.
    const auto longest = std::ranges::max_element(living, {}, &ParticleRun::length);
    const auto move = [&](std::size_t width, auto& array) {
        if (width > 0)
            compactParticleArray(array, width, living, longest - living.begin());
    };
    forEachArrayInParallel(size(), optionalArrays, move, *this);
    return survivors.nextDeath;
}

} // namespace ember::particles
