#include "algo/agents/neighbour_grid.h"
#include "tests/support/random_edits.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

glm::vec3 pointWithin(Dice& dice, double reach) {
    glm::vec3 point;
    for (int axis = 0; axis < 3; ++axis)
        point[axis] = static_cast<float>(dice.between(-reach, reach));
    return point;
}

RC_GTEST_PROP(NeighbourGrid, MatchesABruteForceSearch, (unsigned seed)) {
    // Twenty agents' velocities are distinct powers of two, so a sum identifies the agents seen.
    Dice dice(seed);
    const double spread = dice.between(0.5, 12);
    std::vector<Body> bodies(1 + dice.below(300));
    for (std::size_t i = 0; i < bodies.size(); ++i)
        bodies[i] = {i, pointWithin(dice, spread), {i < 20 ? 1U << i : 0, i, 1}};

    std::array<Sight, 3> sights{};
    std::array<double, 3> halfAngles{};
    for (std::size_t rule = 0; rule < 3; ++rule) {
        halfAngles[rule] = std::min(dice.between(0, 4), glm::pi<double>());
        sights[rule] = {static_cast<float>(dice.between(0.1, 2)),
                        static_cast<float>(std::cos(halfAngles[rule]))};
    }

    if (dice.below(2) == 0) {
        sights.fill(Sight(sights[0]));
        halfAngles.fill(double{halfAngles[0]});
    }

    const NeighbourGrid grid(bodies, 2);
    for (const Body& self : bodies) {
        const glm::vec3 heading = glm::normalize(pointWithin(dice, 1));
        Neighbourhood expected;
        for (const Body& other : bodies) {
            const glm::dvec3 offset = other.position - self.position;
            const double distance = glm::length(offset);
            const double angle =
                std::acos(std::clamp(glm::dot(offset / distance, glm::dvec3(heading)), -1.0, 1.0));
            const auto sees = [&](int rule) {
                return distance > 0 && distance < sights[rule].distance &&
                       angle <= halfAngles[rule];
            };
            expected.counts += glm::vec3(sees(0), sees(1), sees(2));
            expected.velocities += other.velocity * (sees(1) ? 1.F : 0.F);
            expected.offsets += offset * (sees(2) ? 1.0 : 0.0);
        }
        const Neighbourhood found = grid.around(self.position, heading, sights);
        RC_ASSERT(found.counts == expected.counts);
        RC_ASSERT(found.velocities == expected.velocities);
        RC_ASSERT(glm::distance(found.offsets, expected.offsets) < 1e-3F);
    }
}

} // namespace
} // namespace ember::test
