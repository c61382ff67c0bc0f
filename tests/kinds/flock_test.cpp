#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

model::DocumentPtr flockWith(const std::vector<std::string>& assignments,
                             const std::string& others = {}) {
    return withAll(scene(R"({"id": "e", "kind": "flock"})" + others), assignments);
}

double polarisationOf(const sim::InstanceBatch& instances) {
    glm::dvec3 sum(0);
    for (const glm::vec3& velocity : instances.velocities)
        sum += glm::normalize(velocity);
    return glm::length(sum) / static_cast<double>(instances.count());
}

TEST(Flock, StartsInItsBoxAtHalfSpeedAndReachesFullSpeedForItsGoal) {
    const model::DocumentPtr document =
        flockWith({"e.count=2000", "e.extent=[60,20,40]", "e.max_speed=6", "e.goal=far"},
                  R"(, {"id": "far", "kind": "group", "position": [9000, 0, 0]})");
    const sim::InstanceBatch start = particlesAt(document, 0);
    ASSERT_EQ(start.count(), 2000U);
    EXPECT_LT(polarisationOf(start), 0.06);
    EXPECT_NEAR(meanOver(start, [&](std::size_t i) { return std::abs(start.positions[i].x); }), 15,
                0.7);
    for (const glm::vec3& velocity : start.velocities)
        ASSERT_NEAR(glm::length(velocity), 3, 1e-4);

    const sim::InstanceBatch later = particlesAt(document, 2.5);
    EXPECT_GT(meanOver(later, [&](std::size_t i) { return later.velocities[i].x; }), 5.7);
}

TEST(Flock, AlignsOnlyWithAlignment) {
    const model::DocumentPtr document =
        flockWith({"e.count=300", "e.min_speed=2", "e.cohesion.distance=4",
                   "e.alignment.distance=4", "e.separation.distance=0.5"});
    EXPECT_GT(polarisationOf(particlesAt(document, 10)), 0.9);
    EXPECT_LT(polarisationOf(particlesAt(with(document, "e.alignment.weight=0"), 10)), 0.3);
}

TEST(Flock, AgentsSpawnedAtOnePointSeparate) {
    const sim::InstanceBatch instances =
        particlesAt(flockWith({"e.extent=[0,0,0]", "e.count=200"}), 3);
    for (std::size_t i = 0; i < instances.count(); ++i) {
        for (std::size_t j = 0; j < i; ++j)
            ASSERT_GT(glm::distance(instances.positions[i], instances.positions[j]), 0.2);
    }
}

TEST(Flock, KeepsToItsSpeedsTurnRateAndClimb) {
    sim::SeekableSimulation simulation(
        flockWith({"e.min_speed=3", "e.turn_rate=90", "e.max_force=500", "e.max_climb=90"}));
    sim::InstanceBatch before = particlesOf(simulation.frameAt(toTicks(0.5)));
    for (int step = 31; step < 120; ++step) {
        const sim::InstanceBatch now = particlesOf(simulation.frameAt(Rate(60).timeOf(step)));
        for (std::size_t i = 0; i < now.count(); ++i) {
            ASSERT_NEAR(glm::length(now.velocities[i]), 3.5, 0.5001);
            ASSERT_LE(glm::distance(glm::normalize(now.velocities[i]),
                                    glm::normalize(before.velocities[i])),
                      glm::radians(1.501));
        }
        before = now;
    }
    for (const glm::vec3& velocity : particlesAt(flockWith({"e.max_climb=30"}), 2).velocities)
        EXPECT_LE(std::abs(glm::normalize(velocity).y), 0.5001);
}

TEST(Flock, BanksByTheAngleOfACoordinatedTurn) {
    // It chases its own start at the tightest turn that it may make: a = v·ω.
    const sim::InstanceBatch one =
        particlesAt(flockWith({"e.count=1", "e.extent=[0,0,0]", "e.min_speed=4", "e.max_climb=0",
                               "e.turn_rate=90", "e.max_force=999", "e.goal=c", "e.pre_roll=0"},
                              R"(, {"id": "c", "kind": "group", "position": [0.3, 0, 0.3]})"),
                    1.6);
    const glm::vec3 up = one.orientations.at(0) * glm::vec3(0, 1, 0);
    EXPECT_NEAR(std::acos(up.y), std::atan(4 * glm::half_pi<double>() / 9.81), 0.03);
    EXPECT_LT(glm::dot(up, one.positions[0] * glm::vec3(1, 0, 1)), 0);
}

TEST(Flock, GainsAndLosesAgentsWithoutReusingIds) {
    const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "flock", "pre_roll": 2, "tracks": {"count": {"keys": [
        {"time": 0, "value": 4, "interpolation": "step"}, {"time": 1, "value": 2, "interpolation": "step"},
        {"time": 2, "value": 3}]}}})");
    EXPECT_THAT(particlesAt(document, 0).ages, testing::ElementsAre(2, 2, 2, 2));
    EXPECT_THAT(particlesAt(document, 1.5).ids, testing::ElementsAre(0, 1));
    EXPECT_THAT(particlesAt(document, 2.5).ids, testing::ElementsAre(0, 1, 4));
}

TEST(Flock, NeverEntersAColliderOrLeavesItsContainer) {
    // They start all over a room, pillars included, and press on a wall 1 cm thick.
    sim::SeekableSimulation simulation(flockWith(
        {"e.count=2000", "e.extent=[7,7,7]", "e.position.x=-4.2", "e.goal=beyond",
         "e.container=room", "e.max_speed=12", "e.radius=0.02", "e.separation.distance=0.5",
         "e.separation.weight=6", "e.alignment.weight=0", "e.cohesion.weight=0",
         R"(e.behaviours=[{"type": "avoid_obstacles", "weight": 0}])"},
        R"(, {"id": "room", "kind": "shape", "extent": [16, 8, 8], "visible": false},
        {"id": "wall", "kind": "shape", "extent": [0.01, 20, 20], "collides": true},
        {"id": "ball", "kind": "shape", "shape": "sphere", "radius": 1, "collides": true, "tracks": {"position.x":
         {"after": "ping-pong", "keys": [{"time": 0, "value": -6}, {"time": 2, "value": -1.2}]}}},
        {"id": "post", "kind": "shape", "extent": [1, 20, 1], "position": [-0.4, 0, 2.5], "collides": true},
        {"id": "beyond", "kind": "group", "position": [9, 0, 0], "tracks": {"position.z":
         {"after": "ping-pong", "keys": [{"time": 0, "value": -9}, {"time": 7, "value": 9}]}}})"));
    for (int step = 0; step <= 10'000; ++step) {
        const sim::Frame frame = simulation.frameAt(Rate(60).timeOf(step));
        const glm::vec3 ball = frame.find("ball")->pose.position();
        const Buffer<glm::vec3>& places = particlesOf(frame).positions;
        ASSERT_EQ(places.size(), 2000U);
        ASSERT_TRUE(std::none_of(places.begin(), places.end(),
                                 [&](const glm::vec3& at) {
                                     return !(at.x < -0.005 && at.x > -8 && std::abs(at.y) < 4 &&
                                              std::abs(at.z) < 4) ||
                                            glm::distance(at, ball) < 1 ||
                                            (at.x > -0.9 && std::abs(at.z - 2.5) < 0.5);
                                 }))
            << "step " << step;
    }
}

TEST(Flock, WalksOnWhatIsUnderIt) {
    const model::DocumentPtr document = flockWith(
        {"e.medium=ground", "e.count=50", "e.goal=up", "e.max_speed=1"},
        R"(, {"id": "hill", "kind": "shape", "shape": "plane", "extent": [99, 0, 99], "rotation": [0, 0, 20], "collides": true},
        {"id": "up", "kind": "group", "position": [40, 99, 0]})");
    const sim::InstanceBatch instances = particlesAt(document, 8);
    const double slope = glm::radians(20.0);
    EXPECT_GT(meanOver(instances, [&](std::size_t i) { return instances.positions[i].x; }), 4);
    for (const glm::vec3& feet : instances.positions)
        EXPECT_NEAR(feet.y, feet.x * std::tan(slope) + 0.1 / std::cos(slope) - 0.1, 0.005);
    for (const glm::vec3& feet : particlesAt(with(document, "hill.collides=false"), 2).positions)
        EXPECT_NEAR(feet.y, 0, 1e-5);
}

TEST(Flock, AnimationCycleFollowsSpeedWithARandomPhase) {
    const model::DocumentPtr document = flockWith({"e.min_speed=4", "e.cycle_length=2"});
    const sim::InstanceBatch now = particlesAt(document, 1);
    const sim::InstanceBatch later = particlesAt(document, 1.25);
    EXPECT_EQ(std::set(now.frames.begin(), now.frames.end()).size(), now.meshFrames.size());
    for (std::size_t i = 0; i < now.count(); ++i)
        EXPECT_EQ(std::abs(later.frames[i] - now.frames[i]), now.meshFrames.size() / 2);
}

TEST(Flock, CarriesAnEmitterOnEveryAgent) {
    const sim::Frame frame =
        frameAt(flockWith({"e.count=5", "e.min_speed=4"},
                          R"(, {"id": "wake", "kind": "emitter", "agents": "e", "rate": 20,
        "speed": 0, "lifetime": 0.5, "trail": "ribbon"})"),
                1.98);
    EXPECT_EQ(particlesOf(frame, "wake").count(), 50U);
    const sim::Ribbons& ribbons = frame.find("wake")->ribbons.value();
    ASSERT_EQ(ribbons.ends.size(), 5U);
    for (const glm::vec3& agent : particlesOf(frame).positions)
        EXPECT_TRUE(std::any_of(
            ribbons.points.begin(), ribbons.points.end(), [&](const sim::Ribbons::Point& point) {
                return point.v == 0 && glm::distance(point.position, agent) < 4 * 0.006;
            }));
}

} // namespace
} // namespace ember::test
