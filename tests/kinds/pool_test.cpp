#include "kinds/particles/pool.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace ember {
namespace {

/// Every attribute follows from the id, so a test notices an attribute that is not moved.
particles::Particle markedParticle(std::uint64_t id, Ticks death) {
    const auto mark = static_cast<float>(id);
    return {.id = id, .motion = {glm::vec3(mark), glm::vec3(-mark)}, .death = death, .mass = mark};
}

RC_GTEST_PROP(Pool, RemovesTheOldestOnlyIfNoOtherHasDied, ()) {
    const auto deaths = *rc::gen::nonEmpty(
        rc::gen::container<std::vector<Ticks>>(rc::gen::element<Ticks>(4, 5, 6, distantFuture)));
    RC_PRE(deaths.size() <= dynamics::batchSize);
    std::vector<Ticks> ordered = deaths;
    std::ranges::sort(ordered);
    const auto isDead = [](Ticks death) { return death <= 5; };

    for (std::vector<Ticks> list : {deaths, ordered}) {
        particles::ParticlePool pool;
        pool.resize(list.size());
        std::ranges::copy(list, pool.death.begin());
        const bool onlyOldest = std::ranges::is_partitioned(list, isDead);
        RC_ASSERT(pool.tryRemoveOldest(5) == onlyOldest);
        if (onlyOldest)
            std::erase_if(list, isDead);
        RC_ASSERT(std::ranges::equal(pool.death, list));
        RC_ASSERT(pool.size() == list.size());
    }
}

RC_GTEST_PROP(Pool, RemovesDeadParticlesAsAPlainListWould, ()) {
    particles::ParticlePool pool;
    pool.optionalArrays = {.mass = true, .trailSlots = 2};
    std::vector<particles::Particle> list;
    std::uint64_t nextId = 0;
    const Ticks spread = *rc::gen::element<Ticks>(1, 3, 50);
    for (Ticks time = 0; time < 12; ++time) {
        for (int born = *rc::gen::resize(100, rc::gen::inRange(0, 400)); born > 0; --born) {
            const auto life = static_cast<Ticks>(3 + nextId * 7 / 5 % spread);
            list.push_back(markedParticle(++nextId, time + life));
            pool.resize(list.size());
            pool.set(list.size() - 1, list.back(), glm::vec3(0));
            pool.trails[2 * list.size() - 1] = list.back().motion.position;
        }

        const auto first = *rc::gen::element<std::ptrdiff_t>(0, 0, std::ssize(list) / 2);
        const auto isDead = [&](const particles::Particle& particle) {
            return particle.death <= time;
        };
        list.erase(std::remove_if(list.begin() + first, list.end(), isDead), list.end());
        Ticks nextDeath = distantFuture;
        for (const particles::Particle& particle : std::span(list).subspan(first))
            nextDeath = std::min(nextDeath, particle.death);
        RC_ASSERT(pool.removeDead(time, first) == nextDeath);

        const particles::ParticlePool copy(pool);
        RC_ASSERT(copy.size() == list.size());
        bool isSame = true;
        for (std::size_t i = 0; i < list.size(); ++i) {
            const auto mark = static_cast<float>(list[i].id);
            isSame = isSame && copy.id[i] == list[i].id && copy.death[i] == list[i].death &&
                     copy.velocity[2][i] == -mark && copy.mass[i] == mark &&
                     copy.trails[2 * i + 1].x == mark;
        }
        RC_ASSERT(isSame);
    }
}

TEST(Pool, AnArrayThatIsAddedLaterHasDefaultsAndMovesNoOther) {
    particles::ParticlePool pool;
    pool.resize(7);
    for (std::size_t i = 0; i < 7; ++i)
        pool.set(i, markedParticle(i, static_cast<Ticks>(i)), glm::vec3(0));
    pool.removeDead(1, 0);
    pool.optionalArrays.contacts = true;
    pool.resize(pool.size());
    EXPECT_EQ(pool.bytes(), 5 * (48 + sizeof(particles::ContactState)));

    particles::ParticlePool slice;
    for (const std::size_t begin : {0U, 2U, 1U}) {
        slice.assign(pool, begin, 5);
        for (std::size_t i = 0; i < slice.size(); ++i) {
            EXPECT_EQ(slice.get(i).motion.position.z, static_cast<double>(2 + begin + i));
            EXPECT_EQ(slice.contacts[i].landedAge, particles::ContactState().landedAge);
        }
        slice.removeDead(3, 0);
        EXPECT_EQ(slice.id.front(), 4U);
    }
}

} // namespace
} // namespace ember
