#include "kinds/particles/pool.h"

#include "algo/dynamics/integrator.h"
#include "algo/dynamics/lanes.h"
#include "core/parallel.h"
#include "core/prefetch.h"

#include <algorithm>
#include <utility>

namespace ember::particles {
namespace {

constexpr std::size_t scanningGrain = 64 * dynamics::batchSize;
constexpr std::size_t minPoolCapacity = 16;

/// Calls `visit` for each optional attribute with its entries per particle, and its array from each
/// pool.
template <class Visit, class... Pools>
void forEachOptionalArray(const ParticleArrays::OptionalArrays& optionalArrays, Visit visit,
                          Pools&... pools) {
    if (optionalArrays == ParticleArrays::OptionalArrays())
        return;
    const auto visitIfStored = [&](std::size_t width, auto&... arrays) {
        if (width > 0)
            visit(width, arrays...);
    };
    for (int axis = 0; axis < 3; ++axis)
        visitIfStored(optionalArrays.remainders ? 1 : 0, pools.remainder[axis]...);
    visitIfStored(optionalArrays.contacts ? 1 : 0, pools.contacts...);
    visitIfStored(optionalArrays.mass ? 1 : 0, pools.mass...);
    visitIfStored(optionalArrays.tint ? 1 : 0, pools.tint...);
    visitIfStored(optionalArrays.lineage ? 1 : 0, pools.lineage...);
    visitIfStored(optionalArrays.heading ? 1 : 0, pools.heading...);
    visitIfStored(optionalArrays.up ? 1 : 0, pools.up...);
    visitIfStored(optionalArrays.trailSlots, pools.trails...);
}

/// The same, for every array that is stored.
template <class Visit, class... Pools>
void forEachArray(const ParticleArrays::OptionalArrays& optionalArrays, Visit visit,
                  Pools&... pools) {
    for (int axis = 0; axis < 3; ++axis) {
        visit(1, pools.position[axis]...);
        visit(1, pools.velocity[axis]...);
    }
    visit(1, pools.id...);
    visit(1, pools.birth...);
    visit(1, pools.death...);
    forEachOptionalArray(optionalArrays, visit, pools...);
}

/// The same, with the arrays of a large pool in parallel.
template <class Visit, class... Pools>
void forEachArrayInParallel(std::size_t particles,
                            const ParticleArrays::OptionalArrays& optionalArrays, Visit visit,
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

/// Adds a coordinate's remainder to its move from `start`, and keeps what rounding will then lose.
void carryRemainder(float start, float& move, float& remainder) {
    move += remainder;
    remainder = std::abs(start) >= splitFloatThreshold ? move - ((start + move) - start) : 0;
}

struct ParticleRun {
    std::size_t begin;
    std::size_t end;

    std::size_t length() const { return end - begin; }
};

/// The runs of living particles, in order. Only `last` can be empty.
struct Survivors {
    ParticleRun last;
    std::vector<ParticleRun> earlier{};
    Ticks nextDeath = distantFuture;

    void add(std::size_t begin, std::size_t end, Ticks earliest) {
        if (last.end != begin) {
            if (last.length() > 0)
                earlier.push_back(last);
            last.begin = begin;
        }
        last.end = end;
        nextDeath = std::min(nextDeath, earliest);
    }

    void addLiving(std::span<const Ticks> deaths, std::size_t begin, std::size_t end, Ticks time) {
        for (std::size_t i = begin; i < end; ++i) {
            const std::size_t first = i;
            Ticks earliest = distantFuture;
            for (; i < end && deaths[i] > time; ++i)
                earliest = std::min(earliest, deaths[i]);
            if (i > first)
                add(first, i, earliest);
        }
    }
};

Ticks earliestOf(std::span<const Ticks> deaths) {
    Ticks earliest = distantFuture;
    dynamics::withSimd([&] {
        Ticks minimum = distantFuture;
        for (const Ticks death : deaths)
            minimum = std::min(minimum, death);
        earliest = minimum;
    });
    return earliest;
}

/// It is quicker than `earliestOf`, since no iteration waits for a comparison in the one before.
bool anyDiesBy(std::span<const Ticks> deaths, Ticks time) {
    Ticks signs = 0;
    dynamics::withSimd([&] {
        Ticks all = 0;
#pragma GCC unroll 4
        for (const Ticks death : deaths)
            all |= death - (time + 1);
        signs = all;
    });
    return signs < 0;
}

std::vector<Ticks> earliestDeathPerBatch(std::span<const Ticks> deaths) {
    std::vector<Ticks> earliest(chunkCount(deaths.size(), dynamics::batchSize));
    forEachChunk(deaths.size(), scanningGrain, [&](Chunk chunk) {
        for (std::size_t begin = chunk.begin; begin < chunk.end; begin += dynamics::batchSize)
            earliest[begin / dynamics::batchSize] =
                earliestOf(deaths.subspan(begin, std::min(dynamics::batchSize, chunk.end - begin)));
    });
    return earliest;
}

/// Most batches of a large pool have no death, and are kept whole.
Survivors survivorsOf(std::span<const Ticks> deaths, Ticks time, std::size_t first) {
    Survivors survivors{{0, first}};
    if (deaths.size() - first <= dynamics::batchSize) {
        survivors.addLiving(deaths, first, deaths.size(), time);
        return survivors;
    }
    std::size_t end = first;
    for (const Ticks earliest : earliestDeathPerBatch(deaths.subspan(first))) {
        const std::size_t begin =
            std::exchange(end, std::min(end + dynamics::batchSize, deaths.size()));
        if (earliest > time)
            survivors.add(begin, end, earliest);
        else
            survivors.addLiving(deaths, begin, end, time);
    }
    return survivors;
}

/// Moves the other runs up against `runs[fixed]`, and drops every entry outside the runs.
template <class T>
void compactParticleArray(std::span<T>& array, std::size_t width, std::span<const ParticleRun> runs,
                          std::size_t fixed) {
    const auto at = [&](std::size_t index) { return array.data() + index * width; };
    T* front = at(runs[fixed].begin);
    T* back = at(runs[fixed].end);
    for (std::size_t i = fixed; i-- > 0;)
        front = std::copy_backward(at(runs[i].begin), at(runs[i].end), front);
    for (const ParticleRun& run : runs.subspan(fixed + 1))
        back = std::copy(at(run.begin), at(run.end), back);
    array = {front, back};
}

} // namespace

ParticlePool::ParticlePool(const ParticlePool& other) : ParticleArrays(other) {
    reallocate(other.size());
}

void ParticlePool::allocate(std::size_t capacity) {
    ParticleArrays& arrays = *this;
    arraysInBlock_ = optionalArrays;
    arrays = {};
    optionalArrays = arraysInBlock_;
    bytesPerParticle_ = 0;
    forEachArray(
        optionalArrays,
        [&](std::size_t width, auto& array) { bytesPerParticle_ += width * sizeof array[0]; },
        arrays);

    // An even capacity keeps every array aligned.
    capacity_ = capacity + capacity % 2;
    dropped_ = 0;
    block_ = Buffer<std::byte>(capacity_ * bytesPerParticle_);
    std::byte* next = block_.data();
    const auto place = [&]<class T>(std::size_t width, std::span<T>& array) {
        array = {reinterpret_cast<T*>(next), std::size_t{0}};
        next += capacity_ * width * sizeof(T);
    };
    forEachArray(optionalArrays, place, arrays);
}

void ParticlePool::reallocate(std::size_t capacity) {
    const ParticleArrays& arrays = *this;
    const ParticleArrays old = arrays;
    const Buffer<std::byte> oldBlock = std::exchange(block_, {});
    allocate(capacity);
    copyFrom(old, 0, old.id.size());
}

void ParticlePool::copyFrom(const ParticleArrays& other, std::size_t begin, std::size_t end) {
    const auto copy = [&]<class T>(std::size_t width, std::span<T>& to, const std::span<T>& from) {
        to = {to.data() - dropped_ * width, (end - begin) * width};
        if (from.size() == other.id.size() * width)
            std::ranges::copy(from.subspan(begin * width, to.size()), to.begin());
        else
            std::ranges::fill(to, T{});
    };
    forEachArrayInParallel(end - begin, optionalArrays, copy, *this, other);
    dropped_ = 0;
}

void ParticlePool::moveToFront() {
    const ParticleArrays& arrays = *this;
    copyFrom(ParticleArrays(arrays), 0, size());
}

void ParticlePool::prefetchForStep() const {
    prefetchStart(position[0], position[1], position[2], velocity[0], velocity[1], velocity[2]);
    prefetchStart(death);

    // The next births go here.
    prefetchAt(id.data(), id.size_bytes());
    prefetchAt(birth.data(), birth.size_bytes());
}

void ParticlePool::prefetchForFrame() const {
    prefetchStart(id, birth);
}

void ParticlePool::resize(std::size_t count) {
    // A block that is nearly full would have to be moved to the front at every step.
    const bool reachesEnd = dropped_ + count > capacity_;
    if (optionalArrays != arraysInBlock_ || (reachesEnd && count + count / 8 > capacity_))
        reallocate(std::max({count + count / 4, size() + size() / 2, minPoolCapacity}));
    else if (reachesEnd)
        moveToFront();

    const std::size_t kept = std::min(size(), count);
    forEachArray(
        optionalArrays,
        [count](std::size_t width, auto& array) {
            array = {array.data(), count * width};
        },
        *this);
    std::ranges::fill(trails.subspan(kept * optionalArrays.trailSlots), glm::vec3(0));
}

void ParticlePool::assign(const ParticlePool& other, std::size_t begin, std::size_t end) {
    optionalArrays = other.optionalArrays;
    if (optionalArrays != arraysInBlock_ || end - begin > capacity_)
        allocate(end - begin);
    copyFrom(other, begin, end);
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
        for (std::size_t i = 0; i < from.count; ++i)
            carryRemainder(from.position[axis][i], moved.position[axis][i],
                           remainder[axis][first + i]);
    }
    dynamics::addStartingPositions(from, moved);
    for (int axis = 0; axis < 3; ++axis) {
        std::copy_n(moved.position[axis].begin(), moved.count, &position[axis][first]);
        std::copy_n(moved.velocity[axis].begin(), moved.count, &velocity[axis][first]);
    }
}

void ParticlePool::storeMoved(std::size_t index, const glm::vec3& displacement,
                              const glm::vec3& newVelocity) {
    for (int axis = 0; axis < 3; ++axis) {
        float move = displacement[axis];
        if (optionalArrays.remainders)
            carryRemainder(position[axis][index], move, remainder[axis][index]);
        position[axis][index] += move;
        velocity[axis][index] = newVelocity[axis];
    }
}

bool ParticlePool::needsRemainders(std::size_t begin, std::size_t end) const {
    if (optionalArrays.remainders)
        return false;
    int farCount = 0;
    dynamics::withSimd([&] {
        int found = 0;
        for (std::size_t i = begin; i < end; ++i)
            found += farAxesAt(i);
        farCount = found;
    });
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

void ParticlePool::keepOnly(std::size_t begin, std::size_t end) {
    forEachArray(
        optionalArrays,
        [=](std::size_t width, auto& array) {
            array = array.subspan(begin * width, (end - begin) * width);
        },
        *this);
    dropped_ += begin;
}

bool ParticlePool::tryRemoveOldest(Ticks time) {
    if (size() == 0 || size() > dynamics::batchSize)
        return false;
    std::size_t dead = 0;
    while (dead < size() && death[dead] <= time)
        ++dead;
    if (anyDiesBy(death.subspan(dead), time))
        return false;
    keepOnly(dead, size());
    return true;
}

Ticks ParticlePool::removeDead(Ticks time, std::size_t first) {
    Survivors survivors = survivorsOf(death, time, first);
    if (survivors.last.length() == size())
        return survivors.nextDeath;
    if (survivors.earlier.empty()) {
        keepOnly(survivors.last.begin, survivors.last.end);
        return survivors.nextDeath;
    }

    std::vector<ParticleRun>& living = survivors.earlier;
    living.push_back(survivors.last);

    // The longest run stays in place, so when the oldest particles die first the arrays only slide.
    const auto longest = std::ranges::max_element(living, {}, &ParticleRun::length);
    const auto move = [&](std::size_t width, auto& array) {
        compactParticleArray(array, width, living, longest - living.begin());
    };
    const std::uint64_t* const oldFront = id.data();
    forEachArrayInParallel(size(), optionalArrays, move, *this);
    dropped_ += id.data() - oldFront;
    return survivors.nextDeath;
}

} // namespace ember::particles
