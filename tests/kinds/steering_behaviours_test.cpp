#include "io/assets/asset_loader.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

/// Tests each steering behaviour alone, by where it takes the agents.
namespace ember::test {
namespace {

using Assignments = std::vector<std::string>;

/// A dozen agents "e" at the origin who ignore one another, and a marker "t" at x = 10.
model::DocumentPtr flockWithBehaviours(const std::string& stack,
                                       const Assignments& assignments = {},
                                       const std::string& others = {}) {
    return withAll(
        scene(fmt::format(
            R"({{"id": "e", "kind": "flock", "count": 12, "extent": [1, 1, 1], "max_force": 12,
        "separation": {{"weight": 0}}, "alignment": {{"weight": 0}}, "cohesion": {{"weight": 0}}, "behaviours": [{}]}},
        {{"id": "t", "kind": "group", "position": [10, 0, 0]}} {})",
            stack, others)),
        assignments);
}

/// An object "m" that goes along +Z at 3 m/s from `start`.
std::string walkerFrom(const glm::dvec3& start) {
    return fmt::format(
        R"(, {{"id": "m", "kind": "group", "position": [{}, {}, 0], "tracks": {{"position.z": {{"after": "linear",
        "keys": [{{"time": 0, "value": {}, "interpolation": "linear"}}, {{"time": 1, "value": {}}}]}}}}}})",
        start.x, start.y, start.z, start.z + 3);
}

void expectAllNear(const sim::InstanceBatch& instances, const glm::vec3& place, double tolerance) {
    for (const glm::vec3& position : instances.positions)
        EXPECT_TRUE(isNear(position, place, tolerance));
}

/// The minimum of `measure(frame, agent)` over every step of the first `seconds`.
double minOverTime(const model::DocumentPtr& document, double seconds,
                   const std::function<double(const sim::Frame&, const glm::vec3&)>& measure) {
    sim::SeekableSimulation simulation(document);
    double least = model::maxPropertyValue;
    for (int step = 0; step < 60 * seconds; ++step) {
        const sim::Frame frame = simulation.frameAt(Rate(60).timeOf(step));
        for (const glm::vec3& position : particlesOf(frame).positions)
            least = std::min(least, measure(frame, position));
    }
    return least;
}

double gapToMover(const sim::Frame& frame, const glm::vec3& position) {
    return glm::distance(glm::dvec3(position), frame.find("m")->pose.position());
}

TEST(Behaviours, SeekGoesStraightThereAtFullSpeed) {
    for (const glm::vec3& velocity :
         particlesAt(
             flockWithBehaviours(R"({"type": "seek", "target": "t"})", {"t.position.x=999"}), 3)
             .velocities)
        EXPECT_TRUE(isNear(velocity, {4, 0, 0}, 0.02));
}

TEST(Behaviours, ArriveComesToRestWithoutOvershoot) {
    const model::DocumentPtr document = flockWithBehaviours(R"({"type": "arrive", "target": "t"})");
    expectAllNear(particlesAt(document, 9), {10, 0, 0}, 0.02);
    EXPECT_GT(
        minOverTime(document, 9, [](const sim::Frame&, const glm::vec3& at) { return 10 - at.x; }),
        -0.05);
}

TEST(Behaviours, FleeClearsItsDistanceFromWhateverHasTheTag) {
    const model::DocumentPtr document =
        flockWithBehaviours(R"({"type": "flee", "tag": "danger", "distance": 6})",
                            {"t.position.x=1", R"(t.tags=["danger"])"});
    for (const glm::vec3& position : particlesAt(document, 3).positions)
        EXPECT_GT(glm::distance(position, {1, 0, 0}), 6);
    EXPECT_EQ(particlesAt(with(document, "t.position.x=99"), 2).velocities,
              particlesAt(document, 0).velocities);
}

TEST(Behaviours, PursueCatchesUpSoonerThanSeek) {
    const auto gapAfter = [](const char* type) {
        return minOverTime(
            flockWithBehaviours(fmt::format(R"({{"type": "{}", "target": "m"}})", type),
                                {"e.look_ahead=4"}, walkerFrom({10, 0, 0})),
            4.5, gapToMover);
    };
    EXPECT_LT(gapAfter("pursue"), 0.3);
    EXPECT_GT(gapAfter("seek"), 0.6);
}

TEST(Behaviours, EvadeGetsOutOfTheWayOfSomethingFaster) {
    const auto closestWith = [](double weight) {
        return minOverTime(
            flockWithBehaviours(
                fmt::format(R"({{"type": "evade", "target": "m", "distance": 8, "weight": {}}})",
                            weight),
                {"e.max_speed=1", "e.extent=[0,0,0]", "e.look_ahead=3"}, walkerFrom({0.7, 0, -6})),
            6, gapToMover);
    };
    EXPECT_GT(closestWith(1), std::max(1.0, closestWith(0) + 0.3));
}

TEST(Behaviours, WanderTurnsSmoothlyAndDiffersPerAgent) {
    sim::SeekableSimulation simulation(
        flockWithBehaviours(R"({"type": "wander", "weight": 0.3})", {"e.min_speed=2"}));
    const sim::InstanceBatch start = particlesOf(simulation.frameAt(0));
    const sim::InstanceBatch later = particlesOf(simulation.frameAt(toTicks(20)));
    const sim::InstanceBatch next = particlesOf(simulation.frameAt(toTicks(20.1)));
    const auto meanCosine = [](const sim::InstanceBatch& a, const sim::InstanceBatch& b) {
        return meanOver(a, [&](std::size_t i) {
            return glm::dot(glm::normalize(a.velocities[i]), glm::normalize(b.velocities[i]));
        });
    };
    EXPECT_LT(meanCosine(start, later), 0.5);
    EXPECT_GT(meanCosine(later, next), 0.98);
}

TEST(Behaviours, AvoidObstaclesGoesRoundWithoutTouching) {
    const model::DocumentPtr document = flockWithBehaviours(
        R"({"type": "avoid_obstacles", "weight": 4})", {"e.goal=t", "t.position.x=99"},
        R"(, {"id": "rock", "kind": "shape", "shape": "sphere", "radius": 2, "position": [9, 0, 0], "collides": true})");
    const auto gap = [](const sim::Frame&, const glm::vec3& at) {
        return glm::distance(at, {9, 0, 0}) - 2.1;
    };
    EXPECT_GT(minOverTime(document, 6, gap), 0.002);
    EXPECT_LT(minOverTime(with(document, "e.behaviours.0.weight=0"), 6, gap), 0.001);
    for (const glm::vec3& position : particlesAt(document, 6).positions)
        EXPECT_GT(position.x, 12);
}

TEST(Behaviours, AvoidAgentsPassesOncomingAgents) {
    const model::DocumentPtr document = flockWithBehaviours(
        R"({"type": "avoid_agents", "target": "them", "weight": 3, "distance": 9})",
        {"e.count=1", "e.extent=[0,0,0]", "e.goal=t", "t.position.x=99", "e.radius=0.4",
         "e.max_speed=2"},
        R"(, {"id": "back", "kind": "group", "position": [-99, 0, 0]}, {"id": "them", "kind": "flock", "count": 1,
        "extent": [0, 0, 0], "position": [16, 0, 0], "goal": "back", "radius": 0.4, "max_speed": 2, "max_force": 12})");
    const auto gap = [](const sim::Frame& frame, const glm::vec3& at) {
        return glm::distance(at, particlesOf(frame, "them").positions.at(0));
    };
    EXPECT_GT(minOverTime(document, 7, gap), 0.8);
    EXPECT_LT(minOverTime(with(document, "e.behaviours.0.weight=0"), 7, gap), 0.8);
}

const char* const ringPath =
    R"(, {"id": "ring", "kind": "path", "closed": true, "points": [{"position": [6, 0, 0]},
    {"position": [4.243, 0, 4.243]}, {"position": [0, 0, 6]}, {"position": [-4.243, 0, 4.243]}, {"position": [-6, 0, 0]},
    {"position": [-4.243, 0, -4.243]}, {"position": [0, 0, -6]}, {"position": [4.243, 0, -4.243]}]})";

double gapToRing(const glm::vec3& at) {
    return std::hypot(std::hypot(at.x, at.z) - 6, at.y);
}

TEST(Behaviours, FollowPathKeepsItsDirectionAndWidth) {
    const sim::InstanceBatch instances = particlesAt(
        flockWithBehaviours(R"({"type": "follow_path", "target": "ring", "distance": 1})", {},
                            ringPath),
        12);
    for (std::size_t i = 0; i < instances.count(); ++i) {
        EXPECT_LT(gapToRing(instances.positions[i]), 1);
        EXPECT_LT(glm::cross(glm::normalize(instances.positions[i]), instances.velocities[i]).y,
                  -0.95 * 4);
    }
}

TEST(Behaviours, FollowPathGoesStraightOverWhereItCrossesItself) {
    const model::DocumentPtr eight = flockWithBehaviours(
        R"({"type": "follow_path", "target": "p", "distance": 1})",
        {"e.position.x=6", "e.max_speed=2"},
        R"(, {"id": "p", "kind": "path", "closed": true, "points": [{"position": [6, 0, 0]},
        {"position": [4, 0, 3]}, {"position": [0, 0, 0]}, {"position": [-4, 0, -3]}, {"position": [-6, 0, 0]},
        {"position": [-4, 0, 3]}, {"position": [0, 0, 0]}, {"position": [4, 0, -3]}]})");
    sim::SeekableSimulation simulation(eight);
    std::vector<int> crossings(12);
    std::vector<float> side(12, 1);
    for (int second = 0; second < 60; ++second) {
        const sim::InstanceBatch instances =
            particlesOf(simulation.frameAt(second * ticksPerSecond));
        for (std::size_t i = 0; i < instances.count(); ++i) {
            if (instances.positions[i].x * side[i] < -3) {
                side[i] = -side[i];
                ++crossings[i];
            }
        }
    }
    // A lap is about 36 m, so 120 m cross the middle six times.
    EXPECT_THAT(crossings, testing::Each(testing::Ge(6)));
}

TEST(Behaviours, HideDoesNotUseTheFloorAsCover) {
    expectAllNear(particlesAt(flockWithBehaviours(
                                  R"({"type": "hide", "target": "t", "distance": 1})",
                                  {"e.medium=ground", "e.position.z=3"},
                                  R"(, {"id": "floor", "kind": "shape", "position": [0, -0.1, 0],
        "extent": [14, 0.2, 14], "collides": true},
        {"id": "rock", "kind": "shape", "position": [-5, 0.5, 0], "collides": true})"),
                              12),
                  {-6.6, 0, 0}, 0.03);
}

TEST(Behaviours, FollowWallKeepsItsDistanceRoundATower) {
    const sim::InstanceBatch instances = particlesAt(
        flockWithBehaviours(
            R"({"type": "follow_wall", "distance": 1})",
            {"e.medium=ground", "e.position.x=6", "e.max_speed=2"},
            R"(, {"id": "tower", "kind": "shape", "shape": "capsule", "radius": 5, "length": 9, "collides": true})"),
        15);
    for (std::size_t i = 0; i < instances.count(); ++i) {
        EXPECT_LT(gapToRing(instances.positions[i]), 0.25);
        EXPECT_GT(glm::length(instances.velocities[i]), 1.8);
    }
}

TEST(Behaviours, StayContainedTurnsBackInTime) {
    const auto room = [](const sim::Frame&, const glm::vec3& at) { return 5 - glm::length(at); };
    const model::DocumentPtr document =
        flockWithBehaviours(R"({"type": "stay_contained", "target": "bowl"})", {"e.min_speed=3"},
                            R"(, {"id": "bowl", "kind": "shape", "shape": "sphere", "radius": 5})");
    EXPECT_GT(minOverTime(document, 30, room), 0);
}

TEST(Behaviours, FollowFlowGoesWhereTheForcesPush) {
    const char* const forces = R"(, {"id": "w", "kind": "wind", "velocity": [0, 0, 3], "gusts": 0},
        {"id": "g", "kind": "gravity", "acceleration": [0, -4, 0]})";
    EXPECT_TRUE(isNear(
        particlesAt(flockWithBehaviours(R"({"type": "follow_flow"})", {}, forces), 3).velocities[0],
        {0, -3.2, 2.4}, 0.01));
    EXPECT_TRUE(isNear(
        particlesAt(flockWithBehaviours(R"({"type": "follow_flow", "target": "w"})", {}, forces), 3)
            .velocities[0],
        {0, 0, 4}, 0.01));
}

TEST(Behaviours, FollowLeaderFallsInBehind) {
    const model::DocumentPtr document = flockWithBehaviours(
        R"({"type": "follow_leader", "target": "m", "distance": 2})", {}, walkerFrom({0, 0, -3}));
    expectAllNear(particlesAt(document, 15), {0, 0, -3 + 45 - 2}, 0.1);
}

TEST(Behaviours, InterposeStandsBetween) {
    expectAllNear(
        particlesAt(
            flockWithBehaviours(
                R"({"type": "interpose", "target": "t", "tag": "ward"})", {},
                R"(, {"id": "w", "kind": "group", "position": [0, 6, 2], "tags": ["ward"]})"),
            9),
        {5, 3, 1}, 0.02);
}

TEST(Behaviours, HideUsesTheNearestObstacle) {
    expectAllNear(
        particlesAt(
            flockWithBehaviours(
                R"({"type": "hide", "target": "t", "distance": 1})",
                {"e.position.z=3", "e.radius=0.001"},
                R"(, {"id": "near", "kind": "shape", "shape": "sphere", "radius": 1, "collides": true},
        {"id": "far", "kind": "shape", "position": [0, 0, -30], "collides": true})"),
            12),
        {-2, 0, 0}, 0.03);
}

TEST(Behaviours, FormShapeSpreadsOverASurfaceOrAPath) {
    const std::string forms =
        std::string(ringPath) +
        R"(, {"id": "ball", "kind": "shape", "shape": "sphere", "radius": 3})";
    const sim::InstanceBatch ball = particlesAt(
        flockWithBehaviours(R"({"type": "form_shape", "target": "ball"})", {"e.count=200"}, forms),
        9);
    for (const glm::vec3& position : ball.positions)
        EXPECT_NEAR(glm::length(position), 3, 0.05);
    EXPECT_NEAR(meanOver(ball, [&](std::size_t i) { return std::abs(ball.positions[i].y); }), 1.5,
                0.2);
    for (const glm::vec3& position :
         particlesAt(flockWithBehaviours(R"({"type": "form_shape", "target": "ring"})", {}, forms),
                     9)
             .positions)
        EXPECT_LT(gapToRing(position), 0.1);
}

TEST(Behaviours, PriorityGivesForceToTheFirstAndSumSharesIt) {
    const model::DocumentPtr document =
        flockWithBehaviours(R"({"type": "seek", "target": "t"}, {"type": "seek", "target": "u"})",
                            {"t.position.x=9000", "e.count=1", "e.max_speed=900", "e.max_force=1"},
                            R"(, {"id": "u", "kind": "group", "position": [0, 9000, 0]})");
    const auto pushIn = [](const model::DocumentPtr& steered) {
        return particlesAt(steered, 1).velocities.at(0) - particlesAt(steered, 0).velocities.at(0);
    };
    const glm::vec3 first = pushIn(with(document, "e.behaviours.1.weight=0"));
    const glm::vec3 second = pushIn(with(document, "e.behaviours.0.weight=0"));
    EXPECT_NEAR(glm::length(first), 1, 0.01);
    EXPECT_TRUE(isNear(pushIn(with(document, "e.combine=priority")), first, 0.01));
    EXPECT_TRUE(isNear(glm::normalize(pushIn(document)), glm::normalize(first + second), 0.01));
}

TEST(Behaviours, EditingATaggedObjectUpdatesTheFlock) {
    const model::DocumentPtr document =
        flockWithBehaviours(R"({"type": "arrive", "tag": "food"})", {R"(t.tags=["food"])"});
    sim::SeekableSimulation simulation(document);
    expectAllNear(particlesOf(simulation.frameAt(toTicks(9))), {10, 0, 0}, 0.02);
    simulation.setDocument(with(document, "t.position.x=-4"));
    expectAllNear(particlesOf(simulation.frameAt(toTicks(9))), {-4, 0, 0}, 0.02);
}

TEST(Behaviours, WarnOfATargetThatIsMissingOrOfTheWrongKind) {
    const std::vector<model::SceneIssue> warnings = authoring::findSceneWarnings(
        kinds::allAuthoring(),
        *flockWithBehaviours(
            R"({"type": "wander"}, {"type": "flee", "tag": "x"}, {"type": "follow_path", "target": "t"})"));
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_EQ(warnings[1].path, "behaviours.1.tag");
    EXPECT_THAT(warnings[0].message, testing::StartsWith("needs a path"));
}

TEST(Behaviours, AnythingWithASurfaceIsAShapeToForm) {
    const auto warningsFor = [](const std::string& kind) {
        return authoring::findSceneWarnings(
            kinds::allAuthoring(),
            *flockWithBehaviours(R"({"type": "form_shape", "target": "it"})", {},
                                 R"(, {"id": "it", "kind": ")" + kind + R"("})"));
    };
    EXPECT_THAT(warningsFor("terrain"), testing::IsEmpty());
    EXPECT_THAT(warningsFor("light"), testing::SizeIs(1));
}

} // namespace
} // namespace ember::test
