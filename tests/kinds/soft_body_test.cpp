#include "sim/seamless_loop.h"
#include "tests/support/characters.h"
#include "tests/support/physics_scenes.h"

#include <fmt/format.h>

#include <numbers>

namespace ember::test {
namespace {

/// A mass of 0.5 kg on a spring of 1 m, with a stiffness of 50 N.
const std::string bob = R"({"id": "g", "kind": "gravity"},
    {"id": "e", "kind": "soft", "form": "rope", "points": 2, "mass": 1, "stiffness": 50, "damping": 0, "air": 0, "pins": [{"part": "top"}]})";

TEST(Springs, PeriodMatchesTheory) {
    for (const char* solver : {"symplectic_euler", "backward_euler"}) {
        sim::SeekableSimulation simulation(
            with(scene(bob), fmt::format(R"(e.solver="{}")", solver)));
        const double balance = -1 - 0.5 * earthGravity / 50;
        std::vector<double> crossings;
        double before = 1;
        for (int step = 0; crossings.size() < 5 && step < 300; ++step) {
            const double now =
                worldBoundsOf(simulation.frameAt(step * ticksPerSecond / 60)).min.y - balance;
            if (before > 0 && now <= 0)
                crossings.push_back((step - now / (now - before)) / 60);
            before = now;
        }
        ASSERT_EQ(crossings.size(), 5U);
        EXPECT_NEAR((crossings[4] - crossings[0]) / 4 /
                        (2 * std::numbers::pi * std::sqrt(0.5 / 50)),
                    1, 0.02)
            << solver;
    }
}

TEST(Springs, ARopeStretchesByItsWeightHoweverStiffOrFineItIs) {
    for (const char* solver : {"automatic", "symplectic_euler", "backward_euler"}) {
        for (const double stiffness : {50.0, 2e3, 3e4}) {
            for (const int points : {5, 40}) {
                const model::DocumentPtr document = withAll(
                    scene(bob), {fmt::format(R"(e.solver="{}")", solver),
                                 fmt::format("e.stiffness={}", stiffness),
                                 fmt::format("e.points={}", points), "e.bending=0", "e.air=40"});
                const double stretch = earthGravity / (2 * stiffness);
                EXPECT_NEAR(worldBoundsOf(frameAt(document, 3)).min.y, -1 - stretch,
                            0.02 * stretch + 1e-5)
                    << solver << stiffness << " " << points;
            }
        }
    }
}

TEST(Springs, AVeryStiffRopeSwingsAtFullSpeed) {
    // A rod that is let go level hangs straight down after 0.48 s.
    for (const char* form : {"rope", "cloth"})
        EXPECT_LT(worldBoundsOf(
                      frameAt(withAll(scene(bob), {fmt::format("e.form={}", form), "e.points=12",
                                                   "e.stiffness=1e6", "e.rotation=[90, 0, 0]"}),
                              0.47))
                      .min.y,
                  -0.9)
            << form;
}

TEST(Cloth, IsReportedAsALoopSeam) {
    const sim::SeamlessLoop loop =
        sim::makeSeamlessLoop(*with(scene(bob), "e.rotation=[90, 0, 0]"), {0, 19});
    EXPECT_THAT(seamsIn(loop.document), testing::SizeIs(1));
}

TEST(Cloth, DoesNotPassThroughASphere) {
    for (const char* solver : {"symplectic_euler", "backward_euler"}) {
        sim::SeekableSimulation simulation(sceneOnFloor(fmt::format(
            R"({{"id": "s", "kind": "shape", "shape": "sphere", "position": [0, 1, 0], "collides": true}},
            {{"id": "e", "kind": "soft", "extent": [2, 2, 1], "points": 24, "position": [0, 2.5, 0], "rotation": [90, 0, 0], "solver": "{}"}})",
            solver)));
        for (int frame = 0; frame <= 60; ++frame) {
            const sim::Frame shown = simulation.frameAt(frame * ticksPerSecond / 24);
            const sim::Surface& cloth = shown.find("e")->surfaces.at(0);
            for (std::size_t i = 0; i < cloth.mesh->triangleCount(); ++i) {
                const auto [a, b, c] = cloth.mesh->triangle(i);
                ASSERT_GT(glm::distance(geometry::transformPoint(cloth.world, (a + b + c) / 3.0),
                                        {0, 1, 0}),
                          0.5)
                    << solver << frame;
            }
        }
        const geometry::Bounds draped = worldBoundsOf(simulation.frameAt(toTicks(2.5)));
        EXPECT_NEAR(draped.max.y, 1.51, 0.02) << solver;
        EXPECT_LT(draped.min.y, 0.7) << solver;
    }
}

TEST(Cloth, WindPushesAlongItsNormal) {
    const model::DocumentPtr document = scene(
        R"({"id": "w", "kind": "wind", "gusts": 0, "velocity": [0, 0, 1]}, {"id": "e", "kind": "soft", "points": 6, "air": 1})");
    const auto driftAt = [&](int yaw) {
        return worldBoundsOf(
                   frameAt(with(document, fmt::format("e.rotation=[0, {}, 0]", yaw)), 0.5))
            .centre();
    };
    EXPECT_NEAR(driftAt(0).z, 0.5 - (1 - std::exp(-0.5)), 0.005);
    EXPECT_LT(driftAt(90).z, driftAt(0).z / 8);
    EXPECT_NEAR(driftAt(45).x / driftAt(45).z, 1, 0.2);
}

TEST(Cloth, TearsPastItsStrainAndEmitsAtTheTear) {
    const model::DocumentPtr whole = scene(R"({"id": "s", "kind": "emitter", "lifetime": 9},
        {"id": "p", "kind": "group", "tracks": {"position.y": {"keys": [{"time": 0, "value": 0}, {"time": 1, "value": -1}]}}},
        {"id": "e", "kind": "soft", "points": 8, "tear_emitter": "s", "pins": [{"part": "top"}, {"part": "bottom", "to": "p"}]})");
    const auto trianglesAt = [](const model::DocumentPtr& document, double seconds) {
        return frameAt(document, seconds).find("e")->surfaces.at(0).mesh->triangleCount();
    };
    EXPECT_EQ(trianglesAt(whole, 1), 2U * 7 * 7);
    EXPECT_NEAR(worldBoundsOf(frameAt(whole, 1)).min.y, -1.5, 1e-6);

    const model::DocumentPtr weak = with(whole, "e.tear=0.5");
    EXPECT_EQ(trianglesAt(weak, 0.4), 2U * 7 * 7);
    EXPECT_LE(trianglesAt(weak, 1), 2U * 7 * 6);
    EXPECT_GE(particlesAt(weak, 1, "s").count(), 8U);
}

TEST(Cloth, PointCountIsLimited) {
    const sim::Frame frame =
        frameAt(scene(R"({"id": "e", "kind": "soft", "form": "jelly", "points": 200})"), 0);
    EXPECT_LE(verticesOf(frame).size(), 20'000U);
    EXPECT_THAT(sim::collectFrameWarnings(frame),
                testing::ElementsAre(testing::HasSubstr("within 20000")));
}

TEST(Jelly, SquashesAsItLandsAndSpringsBack) {
    sim::SeekableSimulation simulation(sceneOnFloor(
        R"({"id": "e", "kind": "soft", "form": "jelly", "points": 5, "mass": 2, "stiffness": 200, "shearing": 1, "bending": 1, "air": 2, "position": [0, 1.5, 0]})"));
    double least = 1;
    for (int frame = 0; frame < 30; ++frame) {
        const geometry::Bounds box = worldBoundsOf(simulation.frameAt(frame * ticksPerSecond / 30));
        least = std::min(least, box.max.y - box.min.y);
        ASSERT_GT(box.min.y, 0);
    }
    EXPECT_LT(least, 0.88);
    EXPECT_NEAR(enclosedVolumeOf(simulation.frameAt(toTicks(5))), 1, 0.05);
}

TEST(Pins, RideACharactersJoints) {
    const model::DocumentPtr document = scene(R"({"id": "g", "kind": "gravity"},
        {"id": "c", "kind": "character", "tracks": {"position.z": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 9, "value": -27}]}}},
        {"id": "hair", "kind": "soft", "form": "hair", "strands": 20, "points": 6, "length": 0.4, "attachments": [{"to": "c", "joint": "head"}]},
        {"id": "e", "kind": "soft", "points": 6, "position": [0, 1, 0.2], "pins": [{"part": "top", "to": "c", "joint": "chest"}]})");
    const sim::Frame first = frameAt(document, 0);
    const sim::Frame later = frameAt(document, 2);
    const glm::dmat4 moved =
        jointMatrix(later, "chest", "c") * glm::inverse(jointMatrix(first, "chest", "c"));
    EXPECT_TRUE(isNear(verticesOf(later).back(),
                       geometry::transformPoint(moved, verticesOf(first).back()), 1e-3));
    EXPECT_GT(verticesOf(later).front().z, verticesOf(later).back().z + 0.1) << "it trails behind";

    for (const glm::dvec3& point : verticesOf(later, "hair"))
        ASSERT_THAT(glm::distance(point, jointPosition(later, "head", "c")),
                    testing::AllOf(testing::Gt(0.06), testing::Lt(0.6)));
}

} // namespace
} // namespace ember::test
