#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "model/object_edits.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

sim::Pose poseAt(const model::DocumentPtr& document, double seconds,
                 const model::ObjectId& id = "a") {
    return sim::worldPose(*document, document->at(id), toTicks(seconds));
}

glm::dvec3 sizeAt(const model::DocumentPtr& document, double seconds) {
    const geometry::Bounds bounds = frameAt(document, seconds).find("a")->bounds();
    return bounds.max - bounds.min;
}

std::string linearKeys(const std::string& path, double from, double to, double seconds) {
    return fmt::format(
        R"("tracks": {{"{}": {{"keys": [{{"time": 0, "value": {}, "interpolation": "linear"}}, {{"time": {}, "value": {}}}]}}}})",
        path, from, seconds, to);
}

/// `a` goes once round a circle of radius 10 in 8 s, turning left.
model::DocumentPtr circularPathScene() {
    std::string points;
    for (int i = 0; i < 48; ++i) {
        const double angle = glm::two_pi<double>() * i / 48;
        points += fmt::format(R"({}{{"position": [{}, 0, {}]}})", i == 0 ? "" : ",",
                              10 * std::cos(angle), -10 * std::sin(angle));
    }
    return scene(R"({"id": "p", "kind": "path", "closed": true, "points": [)" + points +
                 R"(]}, {"id": "a", "kind": "group", "follow": "p", )" +
                 linearKeys("follow_progress", 0, 1, 8) + "}");
}

TEST(Transform, RotatesAndScalesAboutItsPivotAndShears) {
    const model::DocumentPtr hinged = scene(
        R"({"id": "a", "kind": "group", "position": [0, 0, 5], "pivot": [1, 0, 0], "rotation": [0, 0, 90], "scale": [2, 2, 2]})");
    EXPECT_TRUE(
        isNear(geometry::transformPoint(poseAt(hinged, 0).matrix, {1, 0, 0}), {1, 0, 5}, 1e-12));
    EXPECT_TRUE(isNear(poseAt(hinged, 0).position(), {1, -2, 5}, 1e-12));

    const model::DocumentPtr slanted =
        scene(R"({"id": "a", "kind": "group", "shear": [0.5, 2, 3]})");
    EXPECT_TRUE(isNear(geometry::transformPoint(poseAt(slanted, 0).matrix, {0, 1, 10}),
                       {0.5 + 20, 1 + 30, 10}, 1e-12));
}

TEST(Transform, ATypedFullTurnSpinsOnce) {
    const model::DocumentPtr spin = scene(
        R"({"id": "a", "kind": "group", "tracks": {"rotation.y": {"keys": [{"time": 0, "value": 0}, {"time": 1, "value": 360}]}}})");
    double turned = 0;
    for (int i = 0; i < 100; ++i)
        turned += angleBetween(poseAt(spin, i / 100.0).orientation,
                               poseAt(spin, (i + 1) / 100.0).orientation);
    EXPECT_NEAR(turned, 360, 1e-6);
}

TEST(FollowPath, ThePathSetsThePositionAndProgressSetsTheTiming) {
    EXPECT_TRUE(isNear(poseAt(circularPathScene(), 2).position(), {0, 0, -10}, 1e-6));
    EXPECT_TRUE(isNear(poseAt(circularPathScene(), 2).orientation * glm::dvec3(0, 0, -1),
                       {-1, 0, 0}, 1e-6));
    EXPECT_TRUE(isNear(poseAt(with(circularPathScene(), "a.position=[1,2,0]"), 2).position(),
                       {0, 2, -11}, 1e-6));
    EXPECT_EQ(poseAt(with(circularPathScene(), "a.follow_orient=false"), 2).orientation,
              geometry::identityRotation);
}

TEST(FollowPath, SpeedStaysEvenOnAScaledAndRotatedPath) {
    const model::DocumentPtr oval =
        with(with(with(circularPathScene(), "p.scale=[3,1,1]"), "p.rotation=[20,30,0]"),
             "p.curve=b-spline");
    const auto speedAt = [&](double seconds) {
        return glm::length(
            sim::worldVelocity(*oval, oval->at("a"), glm::dvec3(0), toTicks(seconds)));
    };
    for (double seconds = 0.1; seconds < 8; seconds += 0.13)
        ASSERT_NEAR(speedAt(seconds) / speedAt(4), 1, 1e-3);
}

TEST(FollowPath, BanksAsACoordinatedTurnDoes) {
    const double speed = glm::two_pi<double>() * 10 / 8;
    const glm::dvec3 up =
        poseAt(with(circularPathScene(), "a.follow_bank=1"), 4).orientation * glm::dvec3(0, 1, 0);
    EXPECT_TRUE(isNear(up, glm::normalize(glm::dvec3(speed * speed / 10, 9.81, 0)), 0.005));
}

TEST(FollowPath, EditingThePathResimulatesItsFollowers) {
    const model::DocumentPtr trailing = edited(circularPathScene(), [](model::Document& document) {
        document.modify(model::addObject(document, *kinds::allKinds().find("emitter"),
                                         kinds::allKinds().find("emitter")->templates[0]),
                        [](model::Object& emitter) { emitter.identity.parent = "a"; });
    });
    sim::SeekableSimulation simulation(trailing);
    const std::uint64_t before = sim::hashOf(*simulation.frameAt(toTicks(1)).find("emitter"));
    const model::DocumentPtr bent = with(trailing, "p.points.2.position.y=3");
    simulation.setDocument(bent);
    EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(1))), sim::hashOf(frameAt(bent, 1)));
    EXPECT_NE(sim::hashOf(*frameAt(bent, 1).find("emitter")), before);
}

TEST(FollowPath, PointsKeepTheirKeysWhenOthersAreAddedOrRemoved) {
    model::Object path = scene(R"({"id": "p", "kind": "path", "points": [{}, {}], )" +
                               linearKeys("points.1.position.x", 0, 1, 1) + "}")
                             ->at("p");
    model::insertListEntry(path, propertyPathOf(path, "points"), 0);
    EXPECT_TRUE(path.track("points.2.position.x") && path.channels().size() == 1);
    model::removeListEntry(path, propertyPathOf(path, "points"), 1);
    EXPECT_TRUE(path.track("points.1.position.x") && path.channels().size() == 1);
}

TEST(LookAt, AimsMinusZAndKeepsTheHorizonLevel) {
    const model::DocumentPtr watching =
        scene(R"({"id": "rig", "kind": "group", "rotation": [10, 20, 30]},
        {"id": "a", "kind": "camera", "parent": "rig", "look_at": "b"}, {"id": "b", "kind": "group", "position": [3, 4, 0]})");
    const glm::dmat3 axes = poseAt(watching, 0).matrix;
    EXPECT_TRUE(isNear(-axes[2], {0.6, 0.8, 0}, 1e-12));
    EXPECT_NEAR(axes[0].y, 0, 1e-12);

    const model::DocumentPtr halfway = with(
        with(with(watching, "rig.rotation=[0,0,0]"), "b.position.y=0"), "a.look_at_weight=0.5");
    EXPECT_NEAR(
        angleBetween(poseAt(halfway, 0).orientation, geometry::fromEulerDegrees({0, -45, 0})), 0,
        1e-9);
    EXPECT_TRUE(isNear(-glm::dmat3(poseAt(with(watching, "b.position.x=0"), 0).matrix)[2],
                       {0, 1, 0}, 1e-12));
}

TEST(Constraints, CyclesAndExcessiveDependenciesAreRejected) {
    const auto errorFor = [](const std::string& objects) {
        return io::readScene(sceneText(objects), kinds::allKinds(), "/").error().describe();
    };
    EXPECT_THAT(
        errorFor(
            R"({"id": "a", "kind": "group", "look_at": "b"}, {"id": "b", "kind": "group", "parent": "a"})"),
        testing::HasSubstr(R"(/objects/0/look_at: constraints form a cycle: "a" → "b" → "a")"));

    std::string ladder = R"({"id": "0", "kind": "group"})";
    for (int i = 1; i < 60; ++i)
        ladder += fmt::format(
            R"(, {{"id": "{0}", "kind": "group", "parent": "{1}", "look_at": "{1}"}})", i, i - 1);
    EXPECT_THAT(errorFor(ladder), testing::HasSubstr("too many constraints"));
}

TEST(Squash, StretchesWithSpeedAndSquashesAtABounce) {
    const model::DocumentPtr bouncing = scene(
        R"({"id": "a", "kind": "shape", "squash": 0.1, "pivot": [0, -0.5, 0], "tracks": {"position.y": {"after": "ping-pong",
        "keys": [{"time": 0, "value": 5.5, "interpolation": "linear"}, {"time": 1, "value": 0.5}]}}})");
    EXPECT_TRUE(isNear(sizeAt(bouncing, 0.5), {1 / std::sqrt(1.5), 1.5, 1 / std::sqrt(1.5)}, 1e-6));
    EXPECT_TRUE(isNear(sizeAt(bouncing, 1), {std::sqrt(1.5), 1 / 1.5, std::sqrt(1.5)}, 1e-6));
    EXPECT_NEAR(frameAt(bouncing, 1).objects[0].bounds().min.y, 0, 1e-9);
}

RC_GTEST_PROP(Squash, KeepsVolumeInChildrenToo, (unsigned seed)) {
    SeededRandom rng(seed);
    const model::DocumentPtr document = edited(
        scene(
            R"({"id": "rig", "kind": "group", "squash": 0.3}, {"id": "a", "kind": "shape", "parent": "rig", "squash": 0.1})"),
        [&](model::Document& copy) {
            copy.modify("rig", [&](model::Object& rig) {
                for (const char* path : {"position.x", "position.y", "position.z", "orientation"})
                    rig.setTrack(propertyPathOf(rig, path),
                                 randomTrack(rng, propertyPathOf(rig, path), 2));
            });
        });
    RC_ASSERT(std::abs(glm::determinant(poseAt(document, rng.between(0, 2)).matrix) - 1) < 1e-9);
}

TEST(TimeShift, TheLeadingEdgeMovesFirst) {
    const model::DocumentPtr dash = scene(R"({"id": "a", "kind": "shape", "time_shift": 0.1, )" +
                                          linearKeys("position.x", 0, 10, 1) + "}");
    const geometry::Bounds atTheStart = frameAt(dash, 0).objects[0].bounds();
    EXPECT_NEAR(atTheStart.max.x, 0.5 + 10 * 0.1, 1e-6);
    EXPECT_NEAR(atTheStart.min.x, -0.5, 1e-6);
    EXPECT_TRUE(isNear(sizeAt(dash, 0.5), {3, 1, 1}, 1e-6));
    EXPECT_TRUE(isNear(sizeAt(dash, 2), {1, 1, 1}, 1e-6));
}

TEST(Morph, BlendsEachVertexTowardsItsTargets) {
    const model::DocumentPtr blob = scene(
        R"({"id": "ball", "kind": "shape", "shape": "sphere", "radius": 2}, {"id": "bar", "kind": "shape", "extent": [5, 1, 1]},
        {"id": "a", "kind": "shape", "morphs": [{"target": "ball"}, {"target": "bar"}], )" +
        linearKeys("morphs.0.weight", 0, 1, 1) + "}");
    const sim::Frame rounded = frameAt(blob, 1);
    for (const geometry::Vertex& vertex : rounded.find("a")->surfaces[0].mesh->vertices)
        ASSERT_TRUE(isNear(vertex.position, vertex.normal * 2.0F, 1e-5));
    EXPECT_TRUE(isNear(sizeAt(with(blob, "a.morphs.1.weight=0.25"), 0), {2, 1, 1}, 1e-6));
}

} // namespace
} // namespace ember::test
