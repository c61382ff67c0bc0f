#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

/// A walker "e" at x = −8, who is to get to x = 8 over an empty floor.
model::DocumentPtr crossingScene(const std::string& others,
                                 const std::vector<std::string>& assignments = {}) {
    return withAll(
        scene(
            R"({"id": "e", "kind": "flock", "count": 1, "position": [-8, 0, 0], "extent": [0, 0, 0], "radius": 0.2,
            "medium": "ground", "max_speed": 2, "max_force": 20,
            "behaviours": [{"type": "navigate", "target": "goal", "distance": 0.3}]},
            {"id": "goal", "kind": "group", "position": [8, 0, 0]},
            {"id": "nav", "kind": "navmesh", "extent": [24, 6, 24], "radius": 0.3, "cell": 0.1},
            {"id": "floor", "kind": "shape", "shape": "plane", "extent": [24, 0, 24], "collides": true})" +
            others),
        assignments);
}

constexpr const char* dividingWall =
    R"(, {"id": "wall", "kind": "shape", "extent": [0.2, 4, 12], "collides": true})";

/// The agent's position every twentieth of a second.
geometry::Polyline walkedPath(const model::DocumentPtr& document, double seconds = 20) {
    sim::SeekableSimulation simulation(document);
    geometry::Polyline way;
    for (int i = 0; i <= 20 * seconds; ++i)
        way.emplace_back(particlesOf(simulation.frameAt(Rate(20).timeOf(i))).positions[0]);
    return way;
}

double lengthWhere(const geometry::Polyline& way,
                   const std::function<bool(const glm::dvec3&)>& counts = {}) {
    double length = 0;
    for (std::size_t i = 1; i < way.size(); ++i)
        length += !counts || counts(way[i]) ? glm::distance(way[i - 1], way[i]) : 0;
    return length;
}

TEST(Navigation, TakesTheShortestWayRoundAWall) {
    const geometry::Polyline way = walkedPath(crossingScene(dividingWall));
    EXPECT_TRUE(isNear(way.back(), {8, 0, 0}, 0.05));
    EXPECT_NEAR(lengthWhere(way), 2 * std::hypot(7.6, 6.3) + 0.8, 0.6);
    EXPECT_EQ(warningsAt(crossingScene(dividingWall), 1), "");
}

TEST(Navigation, AvoidsACostlyZoneUnlessTheRouteIsShortest) {
    const std::string bog = R"(, {"id": "bog", "kind": "zone", "extent": [6, 2, 6], "cost": 9})";
    const auto isInBog = [](const glm::dvec3& at) {
        return std::max(std::abs(at.x), std::abs(at.z)) < 2.7;
    };
    EXPECT_LT(lengthWhere(walkedPath(crossingScene(bog)), isInBog), 0.2);

    const std::string shortest = "e.behaviours.0.route.prefer=shortest";
    EXPECT_NEAR(lengthWhere(walkedPath(crossingScene(bog, {shortest})), isInBog), 5.4, 0.3);
    EXPECT_NEAR(lengthWhere(walkedPath(
                    crossingScene(bog, {shortest, "bog.shape=ball", "bog.position.z=1"}))),
                16, 0.3);
    EXPECT_EQ(lengthWhere(walkedPath(crossingScene(bog, {shortest, "bog.barred=true"})), isInBog),
              0);
}

TEST(Navigation, TheCoverPathIsLongerAndLessExposedThanTheShortest) {
    // From (0, 10), a hedge along z = −3 from x = −6 to 6 hides what is behind it.
    const std::string hedge =
        R"(, {"id": "hedge", "kind": "shape", "position": [0, 1, -3], "extent": [12, 2, 0.2], "collides": true},
        {"id": "guard", "kind": "group", "position": [0, 1.5, 10]})";
    const auto isExposed = [](const glm::dvec3& at) {
        return at.z > -3 || std::abs(at.x) * 13 / (10 - at.z) > 6;
    };
    const geometry::Polyline direct = walkedPath(crossingScene(hedge));
    const geometry::Polyline covered = walkedPath(crossingScene(
        hedge, {R"(e.behaviours.0.route={"prefer": "covered", "watcher": "guard"})"}));

    EXPECT_TRUE(isNear(covered.back(), {8, 0, 0}, 0.05));
    EXPECT_NEAR(lengthWhere(direct, isExposed), 16, 0.4);
    EXPECT_GT(lengthWhere(covered), lengthWhere(direct) + 3);
    EXPECT_LT(lengthWhere(covered, isExposed), 0.6 * lengthWhere(direct, isExposed));
}

TEST(Navigation, WarnsOfAnUnreachableGoalAndStopsShortOfIt) {
    for (const auto& [change, nearest] : std::map<std::string, double>{
             {"wall.extent.z=30", -0.5}, {"goal.position.x=40", 11.5}, {"goal.position.y=9", 8}}) {
        const model::DocumentPtr document = crossingScene(dividingWall, {change});
        EXPECT_THAT(warningsAt(document, 1), testing::HasSubstr("no way to reach")) << change;
        EXPECT_THAT(warningsAt(document, 1),
                    testing::HasSubstr(change.starts_with("goal") ? "off the navigation mesh"
                                                                  : "cells smaller"));
        EXPECT_NEAR(walkedPath(document).back().x, nearest, 0.3) << change;

        sim::SeekableSimulation simulation(document);
        simulation.frameAt(ticksPerSecond);
        EXPECT_EQ(
            authoring::buildDebugOverlay(kinds::allAuthoring(), simulation.instance(), {"e", 0})
                .marks.back()
                .label,
            "Cannot reach goal");
    }
}

TEST(Navigation, PlansAgainWhenAGateOpens) {
    const model::DocumentPtr document = crossingScene(
        R"(, {"id": "gate", "kind": "shape", "extent": [0.2, 4, 30], "collides": true, "tracks": {"position.y":
        {"keys": [{"time": 6, "value": 0}, {"time": 7, "value": -3}]}}})");
    EXPECT_LT(particlesAt(document, 6).positions[0].x, 0);
    EXPECT_TRUE(isNear(walkedPath(document).back(), {8, 0, 0}, 0.05));
    EXPECT_EQ(warningsAt(document, 8), "");
}

TEST(Navigation, ClimbsARampToADeck) {
    const model::DocumentPtr document = crossingScene(
        R"(, {"id": "deck", "kind": "shape", "position": [8, 1, 0], "extent": [6, 2, 6], "collides": true},
        {"id": "ramp", "kind": "shape", "shape": "plane", "position": [8, 1, 5.5], "rotation": [21.8, 0, 0],
         "extent": [3, 0, 5.39], "collides": true})",
        {"goal.position.y=2", "nav.extent.y=10"});
    EXPECT_TRUE(isNear(walkedPath(document).back(), {8, 2, 0}, 0.1));
}

TEST(Navigation, ClimbsKerbsAndStairsButNoHigherThanTheStep) {
    const auto endOn = [](int count, double rise, double tread) {
        std::string stairs;
        for (int i = 0; i < count; ++i)
            stairs += fmt::format(R"(, {{"id": "s{}", "kind": "shape", "collides": true,
                "position": [{}, {}, 0], "extent": [12, {}, 24]}})",
                                  i, 6 + i * tread, (i + 0.5) * rise, rise);
        return walkedPath(crossingScene(stairs, {fmt::format("goal.position.y={}", count * rise)}))
            .back();
    };
    EXPECT_TRUE(isNear(endOn(1, 0.1, 0), {8, 0.1, 0}, 0.05));
    EXPECT_TRUE(isNear(endOn(1, 0.19, 0), {8, 0.19, 0}, 0.05));
    EXPECT_TRUE(isNear(endOn(8, 0.18, 0.28), {8, 1.44, 0}, 0.05));
    EXPECT_LT(endOn(1, 0.35, 0).x, 0);
}

TEST(Navigation, GetsIntoAZoneWhoseNearEdgeIsAWall) {
    const glm::dvec3 end =
        walkedPath(crossingScene(dividingWall + std::string(R"(, {"id": "room", "kind": "zone",
            "position": [2.9, 0, 0], "extent": [6, 2, 6]})"),
                                 {"e.behaviours.0.target=room"}))
            .back();
    EXPECT_GT(end.x, 0.1);
    EXPECT_LT(std::abs(end.z), 3.01);
}

TEST(Navigation, SkipsANearerGoalThatIsWalledOff) {
    const model::DocumentPtr document =
        crossingScene(dividingWall + std::string(R"(,
            {"id": "near", "kind": "group", "position": [1, 0, 0], "tags": ["exit"]},
            {"id": "far", "kind": "group", "position": [-9, 0, 9], "tags": ["exit"]})"),
                      {"wall.extent.z=30", "e.position.x=-2",
                       R"(e.behaviours.0={"type": "navigate", "tag": "exit", "distance": 0.3})"});
    EXPECT_TRUE(isNear(walkedPath(document).back(), {-9, 0, 9}, 0.05));
}

TEST(Navigation, ACrowdNeitherFallsOffABridgeNorIsPushedIntoABlockedZone) {
    const std::vector<std::string> crowd{"e.count=60", "e.extent=[5,0,8]", "e.separation.weight=2",
                                         "e.separation.distance=0.7"};
    const auto everyPlace = [](const model::DocumentPtr& document) {
        sim::SeekableSimulation simulation(document);
        std::vector<glm::vec3> all;
        for (int i = 0; i <= 150; ++i) {
            const sim::Frame frame = simulation.frameAt(Rate(10).timeOf(i));
            all.insert(all.end(), particlesOf(frame).positions.begin(),
                       particlesOf(frame).positions.end());
        }
        return all;
    };
    for (const glm::vec3& place : everyPlace(crossingScene(
             R"(, {"id": "river", "kind": "zone", "extent": [4, 2, 30], "barred": true})", crowd)))
        ASSERT_LE(place.x, -2);

    const model::DocumentPtr gorge = crossingScene(
        R"(, {"id": "left", "kind": "shape", "position": [-7, -0.5, 0], "extent": [10, 1, 20], "collides": true},
        {"id": "right", "kind": "shape", "position": [7, -0.5, 0], "extent": [10, 1, 20], "collides": true},
        {"id": "bridge", "kind": "shape", "position": [0, -0.1, 0], "extent": [6, 0.2, 1.5], "collides": true})",
        crowd);
    const auto places = everyPlace(with(gorge, "floor.position.y=-2.5"));
    for (const glm::vec3& place : places)
        ASSERT_GT(place.y, -0.1);
    EXPECT_GT(std::count_if(places.end() - 60, places.end(), [](auto at) { return at.x > 2; }), 30);
}

TEST(Navigation, FindsItsWayFromOutsideTheMesh) {
    const model::DocumentPtr document =
        crossingScene(dividingWall, {"floor.extent.x=60", "e.position.x=-20"});
    EXPECT_EQ(warningsAt(document, 0.5), "");
    EXPECT_TRUE(isNear(walkedPath(document, 25).back(), {8, 0, 0}, 0.05));
}

TEST(Navigation, AWalkerRidesADeck) {
    const model::DocumentPtr document = crossingScene(
        R"(, {"id": "deck", "kind": "shape", "position": [-8, 0.5, 0], "collides": true, "tracks": {"position.z":
        {"keys": [{"time": 0, "value": 0}, {"time": 3, "value": 6}]}}})",
        {"e.position.y=1", "e.max_speed=0"});
    EXPECT_TRUE(isNear(walkedPath(document, 4).back(), {-8, 1, 6}, 0.02));
}

TEST(Navigation, ReportsMissingSetup) {
    EXPECT_THAT(warningsAt(crossingScene({}, {"floor.collides=false"}), 1),
                testing::HasSubstr("no ground"));
    sim::SeekableSimulation simulation(crossingScene({}, {"floor.collides=false"}));
    EXPECT_THAT(
        authoring::buildDebugOverlay(kinds::allAuthoring(), simulation.instance(), {"nav"}).notes,
        testing::Contains(testing::HasSubstr("no ground")));

    double area = 0;
    const sim::DebugOverlay floor = authoring::buildDebugOverlay(
        kinds::allAuthoring(), sim::Instance(sim::compile(crossingScene({}))), {"nav"});
    for (const geometry::Polyline& polygon : floor.marks.at(0).lines) {
        for (std::size_t i = 2; i < polygon.size(); ++i)
            area +=
                glm::length(geometry::areaVectorOf({polygon[0], polygon[i - 1], polygon[i]})) / 2;
    }
    EXPECT_NEAR(std::sqrt(area), 24 - 2 * 0.3, 0.45);
}

} // namespace
} // namespace ember::test
