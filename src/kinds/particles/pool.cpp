#include "kinds/particles/pool.h"

#include "algo/dynamics/integrator.h"
#include "algo/dynamics/lanes.h"
#include "core/parallel.h"
#include "core/split_float.h"

#include <algorithm>
#include <utility>

namespace ember {
namespace {

constexpr std::size_t scanningGrain = 64 * batchSize;

/// Calls `visit` for each attribute with its entries per particle, and its array from each pool.
template <class Visit, class... Pools>
void forEachArray(const Pool::Extras& extras, Visit visit, Pools&... pools) {
    for (int axis = 0; axis < 3; ++axis) {
        visit(1, pools.position[axis]...);
        visit(1, pools.velocity[axis]...);
        visit(extras.remainders ? 1 : 0, pools.remainder[axis]...);
    }
    visit(1, pools.id...);
    visit(1, pools.birth...);
    visit(1, pools.death...);
    visit(extras.contacts ? 1 : 0, pools.contacts...);
    visit(extras.mass ? 1 : 0, pools.mass...);
    visit(extras.tint ? 1 : 0, pools.tint...);
    visit(extras.lineage ? 1 : 0, pools.lineage...);
    visit(extras.heading ? 1 : 0, pools.heading...);
    visit(extras.trailSlots, pools.trails...);
}

struct Stretch {
    std::size_t begin;
    std::size_t end;

    std::size_t length() const { return end - begin; }
};

struct Survivors {
    std::vector<Stretch> stretches; ///< In order. The first may be empty.
    Ticks nextDeath = never;

    void add(std::size_t begin, std::size_t end, Ticks soonest) {
        if (stretches.back().end != begin)
            stretches.push_back({begin, end});
        stretches.back().end = end;
        nextDeath = std::min(nextDeath, soonest);
    }
};

std::vector<Ticks> soonestOfEachBatch(std::span<const Ticks> deaths) {
    std::vector<Ticks> soonest(chunkCount(deaths.size(), batchSize));
    forEachChunk(deaths.size(), scanningGrain, [&](Chunk chunk) {
        widely([&] {
            for (std::size_t begin = chunk.begin; begin < chunk.end; begin += batchSize) {
                Ticks least = never;
                for (const Ticks death :
                     deaths.subspan(begin, std::min(batchSize, chunk.end - begin)))
                    least = std::min(least, death);
                soonest[begin / batchSize] = least;
            }
        });
    });
    return soonest;
}

/// Most batches have no death, and are kept whole.
Survivors survivorsOf(std::span<const Ticks> deaths, Ticks time, std::size_t first) {
    Survivors survivors{{{0, first}}};
    std::size_t end = first;
    for (const Ticks soonest : soonestOfEachBatch(deaths.subspan(first))) {
        const std::size_t begin = std::exchange(end, std::min(end + batchSize, deaths.size()));
        if (soonest > time)
            survivors.add(begin, end, soonest);
        for (std::size_t i = begin; soonest <= time && i < end; ++i) {
            if (deaths[i] > time)
                survivors.add(i, i + 1, deaths[i]);
        }
    }
    return survivors;
}

/// Moves the other runs up against `runs[fixed]`, and drops every entry outside the runs.
template <class T>
void closeUp(SlidingArray<T>& array, std::size_t width, std::span<const Stretch> stretches,
             std::size_t fixed) {
    const auto at = [&](std::size_t index) { return array.begin() + index * width; };
    T* front = at(stretches[fixed].begin);
    T* back = at(stretches[fixed].end);
    for (std::size_t i = fixed; i-- > 0;)
        front = std::copy_backward(at(stretches[i].begin), at(stretches[i].end), front);
    for (const Stretch& stretch : stretches.subspan(fixed + 1))
        back = std::copy(at(stretch.begin), at(stretch.end), back);
    array.resize(back - array.begin());
    array.dropFront(front - array.begin());
}

} // namespace

Pool::Pool(const Pool& other) : extras(other.extras) {
    Jobs copies;
    const auto copy = [&](std::size_t /*width*/, auto& to, const auto& from) {
        copies.emplace_back([&] { to = from; });
    };
    forEachArray(extras, copy, *this, other);
    doAll(copies, other.size());
}

std::size_t Pool::bytes() const {
    std::size_t total = 0;
    const auto add = [&](std::size_t /*width*/, const auto& array) {
        total += array.size() * sizeof array[0];
    };
    forEachArray(extras, add, *this);
    return total;
}

void Pool::resize(std::size_t count) {
    const auto fit = [count](std::size_t width, auto& array) { array.resize(count * width); };
    forEachArray(extras, fit, *this);
}

void Pool::setMotion(std::size_t index, const Motion& motion, const glm::vec3& start) {
    for (int axis = 0; axis < 3; ++axis) {
        position[axis][index] = static_cast<float>(motion.position[axis]);
        velocity[axis][index] = static_cast<float>(motion.velocity[axis]);
    }
    if (!extras.remainders)
        return;
    const glm::vec3 rest = remainderOf(motion.position);
    for (int axis = 0; axis < 3; ++axis)
        remainder[axis][index] = std::abs(start[axis]) >= farFromOrigin ? rest[axis] : 0;
}

void Pool::storeMoved(std::size_t first, const Motions& from, Motions& moved) {
    for (int axis = 0; axis < 3 && extras.remainders; ++axis) {
        for (std::size_t i = 0; i < from.count; ++i) {
            const float start = from.position[axis][i];
            const float move = moved.position[axis][i] += remainder[axis][first + i];
            remainder[axis][first + i] =
                std::abs(start) >= farFromOrigin ? move - ((start + move) - start) : 0;
        }
    }
    addStartingPositions(from, moved);
    for (int axis = 0; axis < 3; ++axis) {
        std::copy_n(moved.position[axis].begin(), moved.count, &position[axis][first]);
        std::copy_n(moved.velocity[axis].begin(), moved.count, &velocity[axis][first]);
    }
}

bool Pool::needsRemainders(std::size_t begin, std::size_t end) const {
    int farCount = 0;
    for (int axis = 0; axis < 3 && !extras.remainders; ++axis) {
        widely([&] {
            int found = 0;
            for (const float coordinate : std::span(position[axis]).subspan(begin, end - begin))
                found += std::abs(coordinate) >= farFromOrigin ? 1 : 0;
            farCount += found;
        });
    }
    return farCount > 0;
}

void Pool::addRemainders() {
    extras.remainders = true;
    resize(size());
}

void Pool::recordHeadings() {
    for (std::size_t i = 0; i < heading.size(); ++i) {
        const glm::vec3 now = velocityAt(i);
        if (glm::dot(now, now) > restingSpeedLimit * restingSpeedLimit &&
            (!extras.contacts || contacts[i].stuckTo == 0))
            heading[i] = now;
    }
}

void Pool::set(std::size_t index, const Particle& particle, const glm::vec3& start) {
    setMotion(index, particle.motion, start);
    if (extras.heading)
        heading[index] = particle.heading;
    id[index] = particle.id;
    birth[index] = particle.birth;
    death[index] = particle.death;
    if (extras.contacts)
        contacts[index] = particle.contacts;
    if (extras.mass)
        mass[index] = particle.mass;
    if (extras.tint)
        tint[index] = particle.tint;
    if (extras.lineage)
        lineage[index] = particle.lineage;
}

Ticks Pool::removeDead(Ticks time, std::size_t first) {
    const Survivors survivors = survivorsOf(death, time, first);
    const std::span<const Stretch> living = survivors.stretches;
    if (living.front().end == size())
        return survivors.nextDeath;

    // The longest run stays in place, so when the oldest particles die first the arrays only slide.
    const auto longest = std::ranges::max_element(living, {}, &Stretch::length);
    Jobs moves;
    const auto move = [&](std::size_t width, auto& array) {
        moves.emplace_back([&, width] { closeUp(array, width, living, longest - living.begin()); });
    };
    forEachArray(extras, move, *this);
    doAll(moves, size());
    return survivors.nextDeath;
}

} // namespace ember
