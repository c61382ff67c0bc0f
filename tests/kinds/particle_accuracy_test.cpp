#include "io/assets/asset_loader.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

constexpr std::array everyIntegrator{"leapfrog", "euler", "symplectic-euler", "midpoint", "rk4"};

/// One particle, thrown along +X.
model::DocumentPtr dartAmong(const std::string& others) {
    return scene(
        R"({"id": "e", "kind": "emitter", "bursts": [{"count": 1}], "direction": [1, 0, 0], "lifetime": 99})" +
        (others.empty() ? "" : ", " + others));
}

const std::string quadraticDrag =
    R"({"id": "d", "kind": "drag", "coefficient": 0, "quadratic": 1})";

TEST(QuadraticDrag, FollowsItsClosedFormAtAnySpeed) {
    // A floor nearby sends the particle through the code for contacts.
    for (
        const char* floor :
        {"",
         R"(, {"id": "f", "kind": "shape", "extent": [99, 1, 99], "position": [0, -0.5001, 0], "collides": true})"}) {
        for (const double drag : {0.01, 1.0, 50.0}) {
            for (const double speed : {1, 10, 100, 2000}) {
                const model::DocumentPtr document = withAll(
                    dartAmong(quadraticDrag + floor),
                    {fmt::format("e.speed={}", speed), fmt::format("d.quadratic={}", drag)});
                for (const double seconds : {0.01, 1.0}) {
                    const sim::InstanceBatch dart = particlesAt(document, seconds);
                    const double slowing = 1 + drag * speed * seconds;
                    EXPECT_NEAR(dart.positions[0].x / (std::log(slowing) / drag), 1, 0.005)
                        << drag << ' ' << speed;
                    EXPECT_NEAR(dart.velocities[0].x / (speed / slowing), 1, 0.005)
                        << drag << ' ' << speed;
                }
            }
        }
    }
}

TEST(QuadraticDrag, LetsAFallReachItsTerminalVelocity) {
    for (const double drag : {0.1, 10.0, 1e5}) {
        const model::DocumentPtr document =
            withAll(dartAmong(quadraticDrag + R"(, {"id": "g", "kind": "gravity"})"),
                    {"e.speed=0", fmt::format("d.quadratic={}", drag)});
        const double terminal = std::sqrt(9.81 / drag);
        EXPECT_NEAR(particlesAt(document, 1).velocities[0].y /
                        (-terminal * std::tanh(9.81 / terminal)),
                    1, 0.005)
            << drag;
    }
}

TEST(Drag, NeverAddsSpeedWithAnyIntegrator) {
    for (const char* integrator : everyIntegrator) {
        for (const char* drag : {"d.quadratic=1", "d.coefficient=70", "d.coefficient=5000"}) {
            sim::SeekableSimulation simulation(
                withAll(dartAmong(quadraticDrag), {"d.quadratic=0", drag, "e.speed=2000",
                                                   std::string("e.integrator=") + integrator}));
            float speed = 2000;
            for (int step = 1; step <= 30; ++step) {
                const float now =
                    particlesOf(simulation.frameAt(toTicks(step / 60.0))).velocities[0].x;
                EXPECT_LE(std::abs(now), std::exchange(speed, std::abs(now)))
                    << integrator << ' ' << drag;
            }
        }
    }
}

TEST(FarFromTheOrigin, ASlowParticleMovesAsItDoesNearIt) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> ways{
        {"", {}},
        {"", {"e.integrator=rk4"}},
        {"", {"e.space=local"}},
        {quadraticDrag, {}},
        {R"({"id": "g", "kind": "gravity"}, {"id": "f", "kind": "shape", "parent": "e", "shape": "plane", "extent": [99, 1, 99], "position": [0, -1, 0], "collides": true, "friction": 0, "restitution": 0})",
         {}}};
    for (const auto& [others, assignments] : ways) {
        const model::DocumentPtr atOrigin =
            with(withAll(dartAmong(others), assignments), "e.speed=0.2");
        for (const double distance : {31.0, 100'000.3}) {
            const model::DocumentPtr moved =
                with(atOrigin, fmt::format("e.position=[{},0,0]", distance));
            EXPECT_NEAR(particlesAt(moved, 10).exactPosition(0).x - distance,
                        particlesAt(atOrigin, 10).positions[0].x, distance < 100 ? 5e-4 : 1e-5)
                << others << distance;
        }
    }
}

TEST(FarFromTheOrigin, SeekingToALateFrameMatchesPlayback) {
    const model::DocumentPtr document = scene(
        R"({"id": "e", "kind": "emitter", "rate": 20, "lifetime": 1, "speed": {"min": 5, "max": 40}, "spread": 180})");
    sim::SeekableSimulation played(document);
    for (int step = 0; step < 300; ++step)
        played.advanceTo(toTicks(step / 60.0));
    EXPECT_EQ(sim::hashOf(played.frameAt(toTicks(5))), sim::hashOf(frameAt(document, 5)));
}

TEST(ParticleLimit, ChangesNothingUnlessItIsReached) {
    const model::DocumentPtr brief = scene(
        R"({"id": "e", "kind": "emitter", "rate": 10000, "lifetime": 0.005, "spawns": [{"emitter": "sub"}]},
        {"id": "sub", "kind": "emitter", "lifetime": 0.002})");
    for (const double seconds : {0.01, 1.0, 1.004}) {
        EXPECT_EQ(sim::hashOf(frameAt(withAll(brief, {"e.cap=52", "sub.cap=22"}), seconds)),
                  sim::hashOf(frameAt(brief, seconds)));
        EXPECT_LE(particlesAt(with(brief, "e.cap=30"), seconds).count(), 30U);
    }
    EXPECT_EQ(particlesAt(with(brief, "e.cap=52"), 1).count(), 50U);
}

TEST(VelocityFacing, IsKeptHoweverAParticleStops) {
    const std::string wall =
        R"({"id": "w", "kind": "shape", "position": [1, 0, 0], "extent": [1, 99, 99], "collides": true})";
    const std::vector<std::pair<std::string, std::vector<std::string>>> stops{
        {wall, {"e.collision=stick"}},
        {wall.substr(0, wall.size() - 1) +
             R"(, "tracks": {"position.y": {"keys": [{"time": 0, "value": 0}, {"time": 20, "value": 9}]}}})",
         {"e.collision=stick"}},
        {R"({"id": "d", "kind": "drag", "coefficient": 40})", {}},
        {"", {"e.limits_speed=true", "e.speed_limit=[[0,1],[0.01,0],[1,0]]"}}};
    for (const auto& [others, assignments] : stops) {
        const model::DocumentPtr document = withAll(dartAmong(others), assignments);
        EXPECT_TRUE(isNear(particlesAt(with(document, "e.facing=velocity"), 9).orientations[0] *
                               glm::vec3(0, 1, 0),
                           {1, 0, 0}, 1e-4))
            << others;
        EXPECT_TRUE(
            isNear(glm::normalize(particlesAt(with(document, "e.draw=streak"), 9).headings[0]),
                   {1, 0, 0}, 1e-4))
            << others;
    }
}

TEST(SpawnCycles, AreNamedThroughSubEmittersAndSplashes) {
    const model::DocumentPtr chain =
        scene(R"({"id": "w", "kind": "water", "showers": [{"emitter": "a"}], "splash": "b"},
        {"id": "a", "kind": "emitter"}, {"id": "b", "kind": "emitter", "spawns": [{"emitter": "c"}, {"emitter": "c"}]}, {"id": "c", "kind": "emitter"})");
    EXPECT_THAT(authoring::findSceneWarnings(kinds::allAuthoring(), *chain), testing::IsEmpty());
    const std::vector<std::pair<const char*, const char*>> cycles{
        {"w.splash=a", R"("w" → "a" → "w")"},
        {R"(c.spawns=[{"emitter": "a"}])", R"("w" → "b" → "c" → "a" → "w")"},
        {R"(c.spawns=[{"emitter": "c"}])", R"("c" → "c")"}};
    for (const auto& [assignment, named] : cycles)
        EXPECT_THAT(authoring::findSceneWarnings(kinds::allAuthoring(), *with(chain, assignment)),
                    testing::ElementsAre(
                        testing::Field(&model::SceneIssue::message, testing::HasSubstr(named))));
}

} // namespace
} // namespace ember::test
