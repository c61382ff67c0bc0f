#include "kinds/all_authoring.h"
#include "kinds/all_kinds.h"
#include "sim/seekable_simulation.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

const std::string perchingBirds =
    R"({"id": "e", "kind": "flock", "count": 40, "position": [0, 4, 0], "extent": [8, 3, 8], "min_speed": 2, "max_speed": 3.5, "max_force": 7, "max_climb": 30, "size": 0.2,
    "separation": {"distance": 0.5}, "behaviours": [{"type": "stay_contained"}]})";

const std::string perchBox =
    R"({"id": "perch", "kind": "shape", "position": [0, 1, 0], "extent": [12, 2, 1], "collides": true})";

/// The birds, the `perch`, and the machine that the flock's button makes.
model::DocumentPtr perchingScene(const std::string& perch, const std::string& others = {}) {
    return edited(scene(perchingBirds + ", " + perch + others, R"("duration": 30)"),
                  [](model::Document& document) {
                      const std::vector<authoring::Operation> operations =
                          kinds::authoringOf(document.at("e")).operations();
                      ASSERT_TRUE(std::ranges::find(operations, "Perch and startle",
                                                    &authoring::Operation::label)
                                      ->apply(document, "e", {&kinds::allKinds()}));
                  });
}

/// A threat that is beside one end of the perch from 1 s to 2 s.
const std::string passingThreat =
    R"(, {"id": "cat", "kind": "group", "tags": ["threat"], "position": [0, 1, 0], "tracks": {"position.x": {"keys": [
    {"time": 0, "value": -50, "interpolation": "step"}, {"time": 1, "value": -8, "interpolation": "step"}, {"time": 2, "value": -50}]}}})";

/// The distance from the lowest point of an agent's mesh to the nearest triangle of the perch.
double gapUnder(const sim::Frame& frame, std::size_t agent) {
    const sim::InstanceBatch& birds = particlesOf(frame);
    const glm::dvec3 feet =
        birds.exactPosition(agent) +
        glm::dvec3(0, geometry::computeBounds(*birds.meshOf(agent)).min.y * birds.sizes[agent], 0);
    double gap = 1e9;
    for (const sim::Surface& surface : frame.find("perch")->surfaces) {
        for (std::size_t i = 0; i < surface.mesh->triangleCount(); ++i) {
            geometry::Triangle corners = surface.mesh->triangle(i);
            for (glm::dvec3& corner : corners)
                corner = geometry::transformPoint(surface.world, corner);
            gap =
                std::min(gap, glm::distance(feet, geometry::closestPointOnTriangle(feet, corners)));
        }
    }
    return gap;
}

std::ptrdiff_t countInState(const sim::Frame& frame, const std::string& state) {
    return std::ranges::count(particlesOf(frame).labels, state);
}

TEST(FlockStates, PerchedBirdsTouchAnySurfaceAndStayStillWithTheirWingsFolded) {
    for (
        const std::string& perch :
        {perchBox,
         std::string(
             R"({"id": "perch", "kind": "shape", "shape": "sphere", "radius": 2, "collides": true})"),
         std::string(R"({"id": "perch", "kind": "text", "size": 3, "depth": 0.5})"),
         std::string(
             R"({"id": "perch", "kind": "plant", "rules": "F(2) A\nA -> [ &(70) F L A ] /(120) [ &(70) F L A ]", "generations": 5, "length": 0.5})")}) {
        const auto document = perchingScene(perch);
        const sim::Frame first = frameAt(document, 0);
        const sim::Frame later = frameAt(document, 2.013);
        EXPECT_EQ(countInState(later, "perched"), 40) << perch;
        EXPECT_EQ(particlesOf(later).positions, particlesOf(first).positions);
        EXPECT_EQ(particlesOf(later).frames, particlesOf(first).frames);
        for (std::size_t i = 0; i < 40; ++i) {
            EXPECT_LT(gapUnder(later, i), 1e-4) << perch;
            EXPECT_EQ(particlesOf(later).velocities[i], glm::vec3(0));
            EXPECT_LT(geometry::computeBounds(*particlesOf(later).meshOf(i)).max.x, 0.2);
        }
    }
}

TEST(FlockStates, PerchedBirdsRideASurfaceThatMoves) {
    const auto document = perchingScene(
        R"({"id": "perch", "kind": "shape", "extent": [4, 1, 4], "tracks": {"rotation.y": {"keys": [{"time": 0, "value": 0}, {"time": 2, "value": 170}]},
    "position.y": {"keys": [{"time": 0, "value": 0}, {"time": 2, "value": 3}]}}})");
    const sim::Frame frame = frameAt(document, 1.007);
    for (std::size_t i = 0; i < 40; ++i)
        EXPECT_LT(gapUnder(frame, i), 1e-4);
}

TEST(FlockStates, TheAlarmSpreadsFromTheNearestBirdsAndTheyAllReturn) {
    sim::SeekableSimulation simulation(with(perchingScene(perchBox, passingThreat), "e.count=120"));
    const sim::InstanceBatch perched = particlesOf(simulation.frameAt(toTicks(0.9)));
    EXPECT_EQ(countInState(simulation.frameAt(toTicks(5)), "perched"), 0);

    // A bird beyond the threat's reach can only have heard a neighbour.
    const std::vector<sim::StateHistory> histories = simulation.stateHistories().at("e").byAgent;
    for (std::size_t i = 0; i < perched.count(); ++i) {
        const sim::StateVisit& alert = *sim::visitsOf(histories.at(i)).at(1);
        if (perched.positions[i].x > -3.5) {
            EXPECT_EQ(alert.reasons.back(), "on alarm: sent by e");
            EXPECT_GT(toSeconds(alert.begin), 1 + 0.05 * (perched.positions[i].x + 3.5));
        } else if (perched.positions[i].x < -4.5) {
            EXPECT_NEAR(toSeconds(alert.begin), 1, 0.04);
        }
    }

    // No bird jumps, on the way down either.
    sim::InstanceBatch before = particlesOf(simulation.frameAt(toTicks(5)));
    for (int frame = 121; frame <= 24 * 20; ++frame) {
        const sim::InstanceBatch after = particlesOf(simulation.frameAt(toTicks(frame / 24.0)));
        for (std::size_t i = 0; i < after.count(); ++i)
            ASSERT_LT(glm::distance(after.positions[i], before.positions[i]), 6.0 / 24) << frame;
        before = after;
    }
    const sim::Frame last = simulation.frameAt(toTicks(20));
    EXPECT_EQ(countInState(last, "perched"), 120);
    for (std::size_t i = 0; i < 120; ++i)
        EXPECT_LT(gapUnder(last, i), 1e-4);
}

TEST(FlockStates, StatesSetTheSpeedTheBehavioursAndTheClip) {
    const auto document = scene(
        R"({"id": "e", "kind": "flock", "count": 1, "extent": [0, 0, 0], "max_speed": 2, "machine": "m", "behaviours": [{"type": "seek", "target": "up", "weight": 3, "state": "climb"}]},
    {"id": "up", "kind": "group", "position": [0, 999, 0]},
    {"id": "m", "kind": "machine", "states": [{"name": "cruise", "entry": [{"type": "flock", "pace": 6}, {"type": "play_clip", "clip": "glide"}]}, {"name": "climb", "entry": [{"type": "flock", "pace": 1}]}],
     "transitions": [{"from": "cruise", "to": "climb", "conditions": [{"seconds": 4}]}]})");
    const sim::InstanceBatch cruising = particlesAt(document, 3.9);
    EXPECT_NEAR(glm::length(cruising.velocities[0]), 6, 0.05);
    EXPECT_TRUE(isNear(glm::normalize(cruising.velocities[0]),
                       glm::normalize(particlesAt(document, 0).velocities[0]), 1e-3));
    EXPECT_EQ(cruising.frames, particlesAt(document, 3.8).frames);
    EXPECT_TRUE(isNear(particlesAt(document, 10).velocities[0], {0, 1, 0}, 0.05));
    EXPECT_NE(particlesAt(document, 10).frames, particlesAt(document, 10.3).frames);
}

TEST(FlockStates, AFlockAndACharacterHearEachOthersEvents) {
    const auto machine = [](const char* id, const char* sent, const char* heard) {
        return fmt::format(
            R"({{"id": "{}", "kind": "machine", "states": [{{"name": "calling", "entry": [{{"type": "send", "event": "{}"}}]}}, {{"name": "answered"}}],
        "transitions": [{{"from": "calling", "to": "answered", "conditions": [{{"type": "event", "event": "{}"}}]}}]}})",
            id, sent, heard);
    };
    const sim::Frame frame = frameAt(
        scene(
            R"({"id": "e", "kind": "flock", "count": 3, "machine": "a", "pre_roll": 0}, {"id": "c", "kind": "character", "machine": "b"}, )" +
            machine("a", "caw", "shout") + ", " + machine("b", "shout", "caw")),
        0.2);
    EXPECT_EQ(countInState(frame, "answered"), 3);
    EXPECT_EQ(sim::currentStateOf(frame.find("c")->skeletons.at(0).stateHistory), "answered");
}

} // namespace
} // namespace ember::test
