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
    agents::Vec3Column headings{};
    for (std::size_t i = 0; i < agents::agentBatchSize; ++i)
        headings.set(i, glm::normalize(randomPointWithin(rng, 1)));
    agents::NeighbourSumColumns batch{};

    for (std::size_t i = 0; i < agents.size(); ++i) {
        const std::size_t inBatch = i % agents::agentBatchSize;
        if (inBatch == 0)
            grid.queryBatch(i, std::min(agents::agentBatchSize, agents.size() - i), headings,
                            ranges, batch);
        const agents::AgentState& self = agents[grid.order()[i]];
        const glm::vec3 heading = headings.get(inBatch);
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
        for (const agents::NeighbourSums& found :
             {grid.query(self.position, heading, ranges), batch.get(inBatch)}) {
            RC_ASSERT(found.counts == expected.counts);
            RC_ASSERT(found.coincidentCount == 1);
            RC_ASSERT(found.velocitySum == expected.velocitySum);
            RC_ASSERT(glm::distance(found.offsetSum, expected.offsetSum) < 1e-3F);
        }
    }
}

TEST(NeighbourGrid, InACrowdSeesAllOfTheNearestAndNoOthers) {
    SeededRandom rng(1);
    std::vector<agents::AgentState> agents(40'000);
    for (agents::AgentState& agent : agents)
        agent.position = randomPointWithin(rng, 1);
    const agents::NeighbourGrid grid(agents, 2);

    for (std::size_t i = 0; i < 20; ++i) {
        const glm::vec3 point = agents[i].position;
        const float seen = grid.query(point, {1, 0, 0}, {{{2}, {2}, {2}}}).counts[0];
        std::vector<float> withinEachHalving;
        for (const float radius : {1.0F, 0.5F, 0.25F, 0.125F})
            withinEachHalving.push_back(static_cast<float>(
                std::ranges::count_if(agents,
                                      [&](const agents::AgentState& other) {
                                          return glm::distance(other.position, point) < radius;
                                      }) -
                1));
        EXPECT_EQ(std::ranges::count(withinEachHalving, seen), 1);
        EXPECT_LE(seen, agents::NeighbourGrid::maxCandidates);
    }
}

TEST(NeighbourGrid, IsBoundedWhenAllAgentsAreInOnePlace) {
    const std::vector<agents::AgentState> agents(5000);
    const float found =
        agents::NeighbourGrid(agents, 1).query({0, 0, 0}, {1, 0, 0}, {}).coincidentCount;
    EXPECT_GT(found, 1);
    EXPECT_LE(found, agents::NeighbourGrid::maxCandidates);
}

} // namespace
} // namespace ember::test
