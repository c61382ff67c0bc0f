#include "tests/support/solids.h"

#include <fmt/format.h>

#include <numbers>

namespace ember::test {
namespace {

/// The points of the middle row, from the middle outwards along X.
std::vector<glm::dvec3> transectOf(const Frame& frame) {
    std::vector<glm::dvec3> points = verticesOf(frame);
    std::erase_if(points,
                  [](const glm::dvec3& point) { return std::abs(point.z) > 1e-4 || point.x < 0; });
    return points;
}

TEST(Water, AWaveGoesAtTheSpeedOfDeepWaterAndItsCrestsSharpen) {
    const DocumentPtr document =
        scene(R"({"id": "e", "kind": "water", "width": 8, "points": 201, "depth": 8,
        "waves": [{"height": 0.4, "length": 4, "sharpness": 0}]})");
    const std::vector<glm::dvec3> first = transectOf(frameAt(document, 0));
    const std::vector<glm::dvec3> later =
        transectOf(frameAt(document, 1 / std::sqrt(earthPull * 4 / (2 * std::numbers::pi))));
    for (std::size_t i = 0; i + 25 < first.size(); ++i)
        ASSERT_NEAR(later[i + 25].y, first[i].y, 1e-4) << "a metre is 25 points";

    const Bounds round = boxOf(frameAt(document, 0));
    EXPECT_NEAR(round.high.y, 0.2, 1e-3);
    EXPECT_NEAR(round.low.y, -0.2, 1e-3);
    const Bounds sharp = boxOf(frameAt(with(document, "e.waves.0.sharpness=1"), 0));
    EXPECT_GT(sharp.high.y, -1.5 * sharp.low.y);
}

const std::string drip = R"({"id": "s", "kind": "emitter", "speed": 0, "lifetime": 9},
    {"id": "d", "kind": "emitter", "position": [0, 0.21, 0], "direction": [0, -1, 0], "speed": 2, "bursts": [{"count": 1}], "collision": "die"},
    {"id": "e", "kind": "water", "width": 8, "depth": 8, "points": 201, "ripple_damping": 0, "showers": [{"emitter": "d"}], "splash": "s"})";

TEST(Water, RipplesSpreadAtTheirSpeed) {
    for (const double speed : {2.0, 7.0}) {
        // The ball makes a ring that is many points wide, and then sinks away.
        Simulation simulation(scene(fmt::format(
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
    const DocumentPtr document = scene(drip);
    EXPECT_EQ(boxOf(frameAt(document, 0.09)).low.y, 0);
    const Frame rung = frameAt(document, 1);
    EXPECT_LT(boxOf(rung).low.y, -1e-4);
    EXPECT_EQ(particlesOf(rung, "d").count(), 0U);
    EXPECT_EQ(particlesOf(rung, "s").count(), 6U);

    // Damping the velocity at 2/s makes the height decay at half that rate.
    EXPECT_NEAR(boxOf(frameAt(with(document, "e.ripple_damping=2"), 1)).low.y / boxOf(rung).low.y,
                std::exp(-0.9), 0.03);
}

TEST(Water, BuoyancyFollowsArchimedesPrinciple) {
    const DocumentPtr document = scene(
        R"({"id": "g", "kind": "gravity"}, {"id": "w", "kind": "water", "points": 20, "position": [0, 1, 0]},
        {"id": "e", "kind": "body", "extent": [2, 0.5, 2], "position": [0, 2, 0], "rotation": [10, 0, 15]})");
    for (const double share : {0.1, 0.3, 0.8}) {
        const Frame frame = frameAt(with(document, fmt::format("e.mass={}", 2000 * share)), 10);
        EXPECT_NEAR(boxOf(frame).low.y, 1 - 0.5 * share, 0.005) << share;
        EXPECT_NEAR(boxOf(frame).high.y, 1.5 - 0.5 * share, 0.005) << share;
    }
    EXPECT_LT(placeAt(with(document, "e.mass=2500"), 10).y, -3);
}

TEST(Water, ThinOrLightBodiesComeToRest) {
    for (const auto& [extent, mass] : {std::pair("[2, 0.05, 2]", 20.0),
                                       {"[0.1, 0.1, 0.1]", 0.1},
                                       {"[1, 0.02, 0.2]", 2.0},
                                       {"[1, 0.002, 1]", 0.01}}) {
        const DocumentPtr document = scene(fmt::format(
            R"({{"id": "g", "kind": "gravity"}}, {{"id": "w", "kind": "water", "points": 4}},
            {{"id": "e", "kind": "body", "extent": {}, "mass": {}, "position": [0, 0.1, 0]}})",
            extent, mass));
        EXPECT_NEAR(placeAt(document, 8).y, placeAt(document, 8.1).y, 1e-3) << extent;
    }
}

TEST(Water, ARaftRidesTheWaves) {
    Simulation simulation(scene(
        R"({"id": "g", "kind": "gravity"}, {"id": "b", "kind": "body", "extent": [1, 0.2, 1], "mass": 100},
        {"id": "e", "kind": "water", "width": 40, "depth": 40, "points": 41, "wake": 0, "waves": [{"height": 1, "length": 20}]})"));
    for (const double seconds : {4.0, 5.0, 6.0, 7.0}) {
        const Frame frame = simulation.frameAt(toTicks(seconds));
        EXPECT_NEAR(frame.find("b")->pose.position().y, transectOf(frame).front().y, 0.06)
            << seconds;
    }
}

} // namespace
} // namespace ember::test
