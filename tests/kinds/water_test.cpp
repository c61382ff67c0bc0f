#include "tests/support/physics_scenes.h"

#include <fmt/format.h>

#include <numbers>

namespace ember::test {
namespace {

/// The points of the middle row, from the middle outwards along X.
std::vector<glm::dvec3> transectOf(const sim::Frame& frame) {
    std::vector<glm::dvec3> points = verticesOf(frame);
    std::erase_if(points,
                  [](const glm::dvec3& point) { return std::abs(point.z) > 1e-4 || point.x < 0; });
    return points;
}

TEST(Water, AWaveGoesAtTheSpeedOfDeepWaterAndItsCrestsSharpen) {
    const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "water", "width": 8, "points": 201, "depth": 8,
        "waves": [{"height": 0.4, "length": 4, "sharpness": 0}]})");
    const std::vector<glm::dvec3> first = transectOf(frameAt(document, 0));
    const std::vector<glm::dvec3> later =
        transectOf(frameAt(document, 1 / std::sqrt(earthGravity * 4 / (2 * std::numbers::pi))));
    for (std::size_t i = 0; i + 25 < first.size(); ++i)
        ASSERT_NEAR(later[i + 25].y, first[i].y, 1e-4) << "a metre is 25 points";

    const geometry::Bounds round = worldBoundsOf(frameAt(document, 0));
    EXPECT_NEAR(round.max.y, 0.2, 1e-3);
    EXPECT_NEAR(round.min.y, -0.2, 1e-3);
    const geometry::Bounds sharp =
        worldBoundsOf(frameAt(with(document, "e.waves.0.sharpness=1"), 0));
    EXPECT_GT(sharp.max.y, -1.5 * sharp.min.y);
}

const std::string drip = R"({"id": "s", "kind": "emitter", "speed": 0, "lifetime": 9},
    {"id": "d", "kind": "emitter", "position": [0, 0.21, 0], "direction": [0, -1, 0], "speed": 2, "bursts": [{"count": 1}], "collision": "die"},
    {"id": "e", "kind": "water", "width": 8, "depth": 8, "points": 201, "ripple_damping": 0, "showers": [{"emitter": "d"}], "splash": "s"})";

TEST(Water, RipplesSpreadAtTheirSpeed) {
    for (const double speed : {2.0, 7.0}) {
        // The ball makes a ring that is many points wide, and then sinks away.
        sim::SeekableSimulation simulation(scene(fmt::format(
            R"({{"id": "b", "kind": "body", "shape": "sphere", "mass": 1000, "position": [0, 0.6, 0], "velocity": [0, -9, 0]}},
            {{"id": "e", "kind": "water", "width": 24, "depth": 24, "points": 361, "ripple_damping": 0, "ripple_speed": {}}})",
            speed)));
        const auto radiusAt = [&](double seconds) {
            glm::dvec2 sums(0);
            for (const glm::dvec3& point : transectOf(simulation.frameAt(toTicks(seconds))))
                sums += glm::dvec2(point.x, 1) * (point.y * point.y * point.x);
            return sums.x / sums.y;
        };
        EXPECT_NEAR((radiusAt(10 / speed) - radiusAt(4 / speed)) / 6, 1, 0.02) << speed;
    }
}

TEST(Water, ADropMakesOneSplashAndARippleThatFades) {
    const model::DocumentPtr document = scene(drip);
    EXPECT_EQ(worldBoundsOf(frameAt(document, 0.09)).min.y, 0);
    const sim::Frame rung = frameAt(document, 1);
    EXPECT_LT(worldBoundsOf(rung).min.y, -1e-4);
    EXPECT_EQ(particlesOf(rung, "d").count(), 0U);
    EXPECT_EQ(particlesOf(rung, "s").count(), 6U);

    // Damping the velocity at 2/s makes the height decay at half that rate.
    EXPECT_NEAR(worldBoundsOf(frameAt(with(document, "e.ripple_damping=2"), 1)).min.y /
                    worldBoundsOf(rung).min.y,
                std::exp(-0.9), 0.03);
}

TEST(Water, BuoyancyFollowsArchimedesPrinciple) {
    const model::DocumentPtr document = scene(
        R"({"id": "g", "kind": "gravity"}, {"id": "w", "kind": "water", "points": 20, "position": [0, 1, 0]},
        {"id": "e", "kind": "body", "extent": [2, 0.5, 2], "position": [0, 2, 0], "rotation": [10, 0, 15]})");
    for (const double share : {0.1, 0.3, 0.8}) {
        const sim::Frame frame =
            frameAt(with(document, fmt::format("e.mass={}", 2000 * share)), 10);
        EXPECT_NEAR(worldBoundsOf(frame).min.y, 1 - 0.5 * share, 0.005) << share;
        EXPECT_NEAR(worldBoundsOf(frame).max.y, 1.5 - 0.5 * share, 0.005) << share;
    }
    EXPECT_LT(objectPositionAt(with(document, "e.mass=2500"), 10).y, -3);
}

TEST(Water, ThinOrLightBodiesComeToRest) {
    for (const auto& [extent, mass] : {std::pair("[2, 0.05, 2]", 20.0),
                                       {"[0.1, 0.1, 0.1]", 0.1},
                                       {"[1, 0.02, 0.2]", 2.0},
                                       {"[1, 0.002, 1]", 0.01}}) {
        const model::DocumentPtr document = scene(fmt::format(
            R"({{"id": "g", "kind": "gravity"}}, {{"id": "w", "kind": "water", "points": 4}},
            {{"id": "e", "kind": "body", "extent": {}, "mass": {}, "position": [0, 0.1, 0]}})",
            extent, mass));
        EXPECT_NEAR(objectPositionAt(document, 8).y, objectPositionAt(document, 8.1).y, 1e-3)
            << extent;
    }
}

TEST(Water, ARaftRidesTheWaves) {
    sim::SeekableSimulation simulation(scene(
        R"({"id": "g", "kind": "gravity"}, {"id": "b", "kind": "body", "extent": [1, 0.2, 1], "mass": 100},
        {"id": "e", "kind": "water", "width": 40, "depth": 40, "points": 41, "wake": 0, "waves": [{"height": 1, "length": 20}]})"));
    for (const double seconds : {4.0, 5.0, 6.0, 7.0}) {
        const sim::Frame frame = simulation.frameAt(toTicks(seconds));
        EXPECT_NEAR(frame.find("b")->pose.position().y, transectOf(frame).front().y, 0.06)
            << seconds;
    }
}

} // namespace
} // namespace ember::test
