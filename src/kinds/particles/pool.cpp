#include "kinds/particles/pool.h"

#include <algorithm>

namespace ember {

template <class Visit>
void Pool::forEachArray(Visit visit) {
    for (int axis = 0; axis < 3; ++axis) {
        visit(position[axis]);
        visit(velocity[axis]);
    }
    visit(id);
    visit(birth);
    visit(death);
    visit(bounces);
}

Particle Pool::get(std::size_t index) const {
    Particle particle{id[index], {}, birth[index], death[index], bounces[index]};
    for (int axis = 0; axis < 3; ++axis) {
        particle.motion.position[axis] = position[axis][index];
        particle.motion.velocity[axis] = velocity[axis][index];
    }
    return particle;
}

void Pool::set(std::size_t index, const Particle& particle) {
    for (int axis = 0; axis < 3; ++axis) {
        position[axis][index] = static_cast<float>(particle.motion.position[axis]);
        velocity[axis][index] = static_cast<float>(particle.motion.velocity[axis]);
    }
    id[index] = particle.id;
    birth[index] = particle.birth;
    death[index] = particle.death;
    bounces[index] = particle.bounces;
}

void Pool::add(const Particle& particle) {
    forEachArray([](auto& array) { array.emplace_back(); });
    set(size() - 1, particle);
}

Ticks Pool::removeDead(Ticks time) {
    std::vector<std::uint32_t> survivors;
    survivors.reserve(size());
    Ticks nextDeath = never;
    for (std::uint32_t i = 0; i < size(); ++i) {
        if (death[i] > time) {
            survivors.push_back(i);
            nextDeath = std::min(nextDeath, death[i]);
        }
    }

    forEachArray([&](auto& array) {
        for (std::size_t i = 0; i < survivors.size(); ++i)
            array[i] = array[survivors[i]];
        array.resize(survivors.size());
    });
    return nextDeath;
}

} // namespace ember
