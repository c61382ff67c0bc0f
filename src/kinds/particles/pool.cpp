#include "kinds/particles/pool.h"

#include <algorithm>

namespace ember {
namespace {

/// `visit` gets each array, and how many of its entries a particle has.
template <class AnyPool, class Visit>
void forEachArray(AnyPool& pool, Visit visit) {
    for (int axis = 0; axis < 3; ++axis) {
        visit(pool.position[axis], 1);
        visit(pool.velocity[axis], 1);
    }
    visit(pool.id, 1);
    visit(pool.birth, 1);
    visit(pool.death, 1);
    visit(pool.contacts, 1);
    visit(pool.mass, pool.extras.mass ? 1 : 0);
    visit(pool.tint, pool.extras.tint ? 1 : 0);
    visit(pool.lineage, pool.extras.lineage ? 1 : 0);
    visit(pool.trails, pool.extras.trailSlots);
}

} // namespace

std::size_t Pool::bytes() const {
    std::size_t total = 0;
    forEachArray(*this, [&](const auto& array, std::size_t /*width*/) {
        total += std::span(array).size_bytes();
    });
    return total;
}

void Pool::resize(std::size_t count) {
    forEachArray(*this, [count](auto& array, std::size_t width) { array.resize(count * width); });
}

void Pool::set(std::size_t index, const Particle& particle) {
    for (int axis = 0; axis < 3; ++axis) {
        position[axis][index] = static_cast<float>(particle.motion.position[axis]);
        velocity[axis][index] = static_cast<float>(particle.motion.velocity[axis]);
    }
    id[index] = particle.id;
    birth[index] = particle.birth;
    death[index] = particle.death;
    contacts[index] = particle.contacts;
    if (extras.mass)
        mass[index] = particle.mass;
    if (extras.tint)
        tint[index] = particle.tint;
    if (extras.lineage)
        lineage[index] = particle.lineage;
}

Ticks Pool::removeDead(Ticks time, std::size_t first) {
    struct Stretch {
        std::size_t begin;
        std::size_t end;
    };
    std::vector<Stretch> living;
    std::size_t count = first;
    Ticks nextDeath = never;
    for (std::size_t i = first; i < size(); ++i) {
        const std::size_t begin = i;
        for (; i < size() && death[i] > time; ++i)
            nextDeath = std::min(nextDeath, death[i]);
        if (i > begin)
            living.push_back({begin, i});
        count += i - begin;
    }
    if (count == size())
        return nextDeath;

    forEachArray(*this, [&](auto& array, std::size_t width) {
        auto* next = array.data() + first * width;
        for (const Stretch& stretch : living) {
            auto* begin = array.data() + stretch.begin * width;
            auto* end = array.data() + stretch.end * width;
            next = next == begin ? end : std::copy(begin, end, next);
        }
    });
    resize(count);
    return nextDeath;
}

} // namespace ember
