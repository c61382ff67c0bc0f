#include "algo/agents/neighbour_grid.h"
#include "tests/support/random_edits.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

glm::vec3 randomPointWithin(SeededRandom& rng, double limit) {
    glm::vec3 point;
    for (int axis = 0; axis < 3; ++axis)
        point[axis] = static_cast<float>(rng.between(-limit, limit));
    return point;
}

RC_GTEST_PROP(NeighbourGrid, MatchesBruteForceSearch, (unsigned seed)) {
    // Twenty agents have distinct power-of-two velocities, so a sum identifies which were seen.
    SeededRandom rng(seed);
    const double spread = rng.between(0.5, 12);
    std::vector<agents::AgentState> agents(1 + rng.below(300));
    for (std::size_t i = 0; i < agents.size(); ++i)
        agents[i] = {i, randomPointWithin(rng, spread), {i < 20 ? 1U << i : 0, i, 1}};

    std::array<agents::PerceptionRange, 3> ranges{};
    std::array<double, 3> halfAngles{};
    for (std::size_t rule = 0; rule < 3; ++rule) {
        halfAngles[rule] = std::min(rng.between(0, 4), glm::pi<double>());
        ranges[rule] = {static_cast<float>(rng.between(0.1, 2)),
                        static_cast<float>(std::cos(halfAngles[rule]))};
    }

    if (rng.below(2) == 0) {
        ranges.fill(agents::PerceptionRange(ranges[0]));
        halfAngles.fill(double{halfAngles[0]});
    }

    const agents::NeighbourGrid grid(agents, 2);
    for (const agents::AgentState& self : agents) {
        const glm::vec3 heading = glm::normalize(randomPointWithin(rng, 1));
        agents::NeighbourSums expected;
        for (const agents::AgentState& other : agents) {
            const glm::dvec3 offset = other.position - self.position;
            const double distance = glm::length(offset);
            const double angle =
                std::acos(std::clamp(glm::dot(offset / distance, glm::dvec3(heading)), -1.0, 1.0));
            const auto sees = [&](int rule) {
                return distance > 0 && distance < ranges[rule].distance &&
                       angle <= halfAngles[rule];
            };
            expected.counts += glm::vec3(sees(0), sees(1), sees(2));
            expected.velocitySum += other.velocity * (sees(1) ? 1.F : 0.F);
            expected.offsetSum += offset * (sees(2) ? 1.0 : 0.0);
        }
        const agents::NeighbourSums found = grid.query(self.position, heading, ranges);
        RC_ASSERT(found.counts == expected.counts);
        RC_ASSERT(found.velocitySum == expected.velocitySum);
        RC_ASSERT(glm::distance(found.offsetSum, expected.offsetSum) < 1e-3F);
    }
}

} // namespace
} // namespace ember::test
