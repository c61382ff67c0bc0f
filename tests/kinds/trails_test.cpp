#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

std::span<const sim::Ribbons::Point> ribbonOf(const sim::Ribbons& ribbons, std::size_t index) {
    const std::size_t first = index == 0 ? 0 : ribbons.ends[index - 1];
    return std::span(ribbons.points).subspan(first, ribbons.ends[index] - first);
}

RC_GTEST_PROP(ParticleTrails, FollowTheirParticlesTrajectoryFromItsBirth, (unsigned seed)) {
    // Particles far from the origin fly straight, and die out of order so that slots are reused.
    SeededRandom rng(seed);
    const double length = rng.between(0.01, 0.8);
    const model::DocumentPtr document = withAll(
        scene(
            R"({"id": "e", "kind": "emitter", "position": [50, 20, 0], "shape": "sphere", "radius": 5, "rate": 90,
            "spread": 180, "speed": 4, "lifetime": {"min": 0.02, "max": 0.9}, "trail": "wake"})"),
        {fmt::format("e.trail_time={}", length),
         fmt::format("e.trail_points={}", 2 + rng.below(30)),
         fmt::format("e.pre_roll={}", rng.below(2)),
         rng.below(2) == 0 ? "e.space=local" : "e.space=world"});

    const sim::Frame frame = frameAt(document, rng.between(0.1, 2));
    const sim::InstanceBatch& instances = particlesOf(frame);
    const sim::Ribbons& trails = frame.find("e")->ribbons.value();
    RC_ASSERT(trails.ends.size() == instances.count());
    for (std::size_t i = 0; i < instances.count(); ++i) {
        const glm::vec3 tail = instances.positions[i] -
                               instances.velocities[i] *
                                   std::min<float>(instances.ages[i], static_cast<float>(length));
        for (const sim::Ribbons::Point& point : ribbonOf(trails, i))
            RC_ASSERT(glm::distance(point.position,
                                    glm::mix(instances.positions[i], tail, point.v)) < 1e-3);
        RC_ASSERT(glm::distance(ribbonOf(trails, i).back().position, tail) < 1e-3);
    }
}

TEST(ParticleTrails, OfASpawnedParticleStartWhereItsParentDied) {
    const sim::Frame frame =
        frameAt(scene(R"({"id": "e", "kind": "emitter", "direction": [1, 0, 0], "trail": "wake"},
        {"id": "rocket", "kind": "emitter", "speed": 10, "lifetime": 0.507, "bursts": [{"count": 1}], "spawns": [{"emitter": "e"}]})"),
                0.7);
    EXPECT_TRUE(isNear(frame.find("e")->ribbons->points.back().position, {0, 5.07, 0}, 1e-4));
}

TEST(Ribbons, JoinParticlesFromTheYoungestToTheOldestAndTaper) {
    const sim::Frame frame = frameAt(
        scene(R"({"id": "e", "kind": "emitter", "rate": 10, "size": 2, "trail": "ribbon"})"), 1);
    const sim::Ribbons& ribbon = frame.find("e")->ribbons.value();
    ASSERT_THAT(ribbon.ends, testing::ElementsAre(10));
    for (int i = 0; i < 10; ++i)
        EXPECT_NEAR(ribbon.points[i].position.y, 0.05 + 0.1 * i, 1e-5);
    EXPECT_EQ(ribbon.points.front().width, 2);
    EXPECT_EQ(ribbon.points.back().width, 0);
}

TEST(Strands, ShowTheTrajectoryOfAParticleThatStaysAtItsRoot) {
    const sim::Frame frame =
        frameAt(scene(R"({"id": "g", "kind": "gravity", "acceleration": [0, -4, 0]},
        {"id": "e", "kind": "emitter", "direction": [3, 4, 0], "speed": 5, "bursts": [{"count": 1}],
         "trail": "strand", "trail_time": 1, "trail_points": 5})"),
                1.5);
    const sim::Ribbons& blade = frame.find("e")->ribbons.value();
    ASSERT_EQ(blade.points.size(), 5U);
    for (int i = 0; i < 5; ++i) {
        const double t = i / 4.0;
        EXPECT_TRUE(isNear(blade.points[i].position, {3 * t, 4 * t - 2 * t * t, 0}, 1e-5));
    }
}

TEST(Ribbons, BreakAtATeleportAndBetweenParents) {
    const sim::Frame frame = frameAt(
        scene(
            R"({"id": "jumper", "kind": "emitter", "rate": 20, "trail": "ribbon", "tracks": {"position.x":
            {"keys": [{"time": 0, "value": 0, "interpolation": "step"}, {"time": 0.5, "value": 9}]}}},
        {"id": "parents", "kind": "emitter", "bursts": [{"count": 3}], "spread": 180,
         "spawns": [{"on": "flight", "emitter": "tails", "count": 20}]},
        {"id": "tails", "kind": "emitter", "speed": 0, "trail": "ribbon"})"),
        1);
    for (const auto& [id, strips] : {std::pair("jumper", 2U), std::pair("tails", 3U)}) {
        const sim::Ribbons& ribbons = frame.find(id)->ribbons.value();
        ASSERT_EQ(ribbons.ends.size(), strips) << id;
        for (std::size_t strip = 0; strip < strips; ++strip) {
            const auto points = ribbonOf(ribbons, strip);
            for (std::size_t i = 1; i < points.size(); ++i)
                EXPECT_NEAR(glm::distance(points[i - 1].position, points[i].position), 0.05, 1e-4);
        }
    }
}

} // namespace
} // namespace ember::test
