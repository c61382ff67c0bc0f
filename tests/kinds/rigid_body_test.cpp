#include "tests/support/physics_scenes.h"
#include "tests/support/random_edits.h"

#include <fmt/format.h>

#include <numbers>

namespace ember::test {
namespace {

using testing::HasSubstr;

TEST(RigidBody, FreeFallMatchesGravity) {
    const model::DocumentPtr document = sceneOnFloor(
        R"({"id": "e", "kind": "body", "position": [0, 20, 0], "velocity": [2, 0, 0]})");
    EXPECT_TRUE(isNear(objectPositionAt(document, 1), {2, 20 - earthGravity / 2, 0}, 0.025));
    EXPECT_TRUE(isNear(objectPositionAt(document, 0.508),
                       {1.016, 20 - earthGravity * 0.508 * 0.508 / 2, 0}, 0.015));
}

TEST(RigidBody, AStackOfTenStandsForTenSeconds) {
    const sim::InstanceBatch boxes = particlesAt(
        sceneOnFloor(
            R"({"id": "e", "kind": "body", "extent": [0.5, 0.5, 0.5], "position": [0, 0.25, 0], "copies": [1, 10, 1]})"),
        10);
    ASSERT_EQ(boxes.count(), 10U);
    for (std::size_t i = 0; i < 10; ++i)
        EXPECT_TRUE(isNear(boxes.positions[i], {0, 0.25 + 0.5 * static_cast<double>(i), 0}, 0.01))
            << i;
}

TEST(RigidBody, ABulletDoesNotPassAThinWall) {
    for (const char* wall :
         {R"("shape": "box", "extent": [0.01, 9, 9])",
          R"("shape": "plane", "extent": [9, 0, 9], "rotation": [0, 0, 90])",
          R"("shape": "cylinder", "extent": [9, 0.01, 9], "rotation": [0, 0, 90])"}) {
        for (const char* shape : {"sphere", "box", "cone"}) {
            for (const int speed : {23, 310, 900}) {
                const model::DocumentPtr document = scene(fmt::format(
                    R"({{"id": "w", "kind": "shape", "collides": true, {}}}, {{"id": "e", "kind": "body", "shape": "{}",
                    "extent": [0.02, 0.02, 0.02], "mass": 0.01, "position": [-3.1, 0.2, 0.1], "velocity": [{}, 0, 0]}})",
                    wall, shape, speed));
                EXPECT_LT(objectPositionAt(document, 0.5).x, 0) << wall << shape << speed;
            }
        }
    }
}

TEST(RigidBody, ScrubbingACollapseOfTwoHundredEqualsAStraightPlay) {
    const model::DocumentPtr document = sceneOnFloor(
        R"({"id": "e", "kind": "body", "extent": [0.4, 0.2, 0.2], "position": [0, 0.1, 0], "copies": [10, 20, 1], "gap": [0.01, 0, 0]},
        {"id": "b", "kind": "body", "shape": "sphere", "mass": 200, "position": [0.1, 0.7, 2], "velocity": [0, 0, -9]})");
    const Ticks frameTicks = ticksPerSecond / 24;
    sim::SeekableSimulation straight(document);
    std::vector<std::uint64_t> hashes;
    for (Ticks frame = 0; frame <= 48; ++frame)
        hashes.push_back(sim::hashOf(straight.frameAt(frame * frameTicks)));
    const sim::Frame last = straight.frameAt(48 * frameTicks);
    const sim::InstanceBatch& bricks = particlesOf(last);
    ASSERT_EQ(bricks.count(), 200U);
    EXPECT_LT(meanOver(bricks, [&](std::size_t i) { return bricks.positions[i].y; }), 1.5)
        << "it stood at 2";

    sim::SeekableSimulation scrubbed(document);
    SeededRandom rng(3);
    for (int seek = 0; seek < 12; ++seek) {
        const auto frame = static_cast<Ticks>(rng.below(hashes.size()));
        ASSERT_EQ(sim::hashOf(scrubbed.frameAt(frame * frameTicks)), hashes[frame]) << frame;
    }
}

TEST(RigidBody, BouncesToTheSquareOfItsRestitution) {
    sim::SeekableSimulation simulation(with(
        sceneOnFloor(
            R"({"id": "e", "kind": "body", "shape": "sphere", "position": [0, 2.5, 0], "restitution": 0.8})"),
        "f.restitution=0.8"));
    double highest = 0;
    for (int frame = 45; frame < 90; ++frame)
        highest = std::max(
            highest, simulation.frameAt(frame * ticksPerSecond / 60).find("e")->pose.position().y);
    EXPECT_NEAR(highest - 0.5, 2 * 0.8 * 0.8, 0.04);
}

TEST(RigidBody, SlidesAsFarAsFrictionLetsIt) {
    const model::DocumentPtr document = sceneOnFloor(
        R"({"id": "e", "kind": "body", "extent": [1, 0.2, 1], "position": [0, 0.1, 0], "velocity": [5, 0, 0]})");
    EXPECT_NEAR(objectPositionAt(document, 2).x, 25 / (2 * 0.6 * earthGravity), 0.04);
}

TEST(RigidBody, ACollisionConservesMomentum) {
    const model::DocumentPtr document = scene(
        R"({"id": "e", "kind": "body", "shape": "sphere", "mass": 3, "restitution": 1, "velocity": [4, 0, 0]},
        {"id": "b", "kind": "body", "shape": "sphere", "restitution": 1, "position": [2, 0, 0]})");
    EXPECT_NEAR(objectPositionAt(document, 2).x - objectPositionAt(document, 1).x, 2, 0.02);
    EXPECT_NEAR(objectPositionAt(document, 2, "b").x - objectPositionAt(document, 1, "b").x, 6,
                0.02);
}

TEST(RigidBody, IsReleasedWithTheVelocityOfItsKeys) {
    const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "body", "release": 1, "spin_drag": 0, "tracks": {
        "position.x": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 1, "value": 3}]},
        "rotation.z": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 1, "value": 40}]}}})");
    EXPECT_TRUE(isNear(objectPositionAt(document, 0.5), {1.5, 0, 0}, 1e-9));
    EXPECT_TRUE(isNear(objectPositionAt(document, 2), {6, 0, 0}, 1e-6));
    EXPECT_LT(angleBetween(frameAt(document, 2).find("e")->pose.orientation,
                           geometry::fromEulerDegrees({0, 0, 80})),
              0.01);
}

TEST(RigidBody, IsCarriedByAMovingFloorAndCarriesItsChildren) {
    const model::DocumentPtr document = scene(
        R"({"id": "g", "kind": "gravity"}, {"id": "c", "kind": "group", "parent": "e", "position": [0, 1, 0]},
        {"id": "lift", "kind": "shape", "extent": [4, 1, 4], "collides": true, "restitution": 0, "tracks": {"position.y": {"keys": [{"time": 0, "value": -1}, {"time": 2, "value": 1}]}}},
        {"id": "e", "kind": "body"})");
    EXPECT_TRUE(isNear(objectPositionAt(document, 1), {0, 1, 0}, 0.01));
    EXPECT_TRUE(isNear(objectPositionAt(document, 3, "c"), {0, 3, 0}, 0.01));
}

TEST(RigidBody, ComesToRestInAConcaveMesh) {
    const model::DocumentPtr document = sceneOnFloor(
        R"({"id": "cup", "kind": "shape", "shape": "mesh", "mesh": "cup", "collides": true, "position": [0, 2, 0]},
        {"id": "e", "kind": "body", "shape": "sphere", "extent": [0.2, 0.2, 0.2], "position": [0.05, 3, 0]})");
    EXPECT_TRUE(isNear(objectPositionAt(document, 3), {0, 1.7, 0}, 0.3));
}

TEST(RigidBody, StaysInsideABoxOrABall) {
    for (const char* shape : {"box", "sphere", "capsule"}) {
        const model::DocumentPtr document = scene(fmt::format(
            R"({{"id": "g", "kind": "gravity"}}, {{"id": "e", "kind": "body", "extent": [0.2, 0.2, 0.2]}},
            {{"id": "room", "kind": "shape", "shape": "{}", "extent": [4, 4, 4], "radius": 2, "length": 0.01, "collides": true, "restitution": 0}})",
            shape));
        EXPECT_NEAR(objectPositionAt(document, 2).y, -1.9, 0.04) << shape;
    }
}

TEST(RigidBody, AFastBatDoesNotPassThroughIt) {
    for (int offset = 0; offset < 8; ++offset) {
        const model::DocumentPtr document = scene(fmt::format(
            R"({{"id": "e", "kind": "body", "shape": "sphere", "extent": [0.07, 0.07, 0.07], "position": [{}, 0, 0]}},
            {{"id": "bat", "kind": "shape", "extent": [0.05, 2, 2], "collides": true, "tracks": {{"position.x": {{"keys": [
            {{"time": 0, "value": -4, "interpolation": "linear"}}, {{"time": 0.2, "value": 4}}]}}}}}})",
            offset * 0.021));
        EXPECT_GT(objectPositionAt(document, 0.2).x, 4) << offset;
    }
}

TEST(RigidBody, IsPushedByWind) {
    const model::DocumentPtr document = scene(
        R"({"id": "w", "kind": "wind", "gusts": 0, "velocity": [3, 0, 0]}, {"id": "e", "kind": "body", "mass": 2})");
    EXPECT_NEAR(objectPositionAt(document, 2).x, 3 * (2 - 2 * (1 - std::exp(-1.0))), 0.03);
}

TEST(RigidBody, AnImpactFiresOnceAndSquashesItWithoutMovingIt) {
    const model::DocumentPtr document = sceneOnFloor(
        R"({"id": "s", "kind": "emitter", "speed": 0, "lifetime": 9, "gravity_scale": 0},
        {"id": "e", "kind": "body", "shape": "sphere", "restitution": 0, "position": [3, 1.726, 0], "impact_emitter": "s", "impact_count": 7, "give": 0.05})");
    EXPECT_EQ(particlesAt(document, 0.48, "s").count(), 0U);
    const sim::InstanceBatch sparks = particlesAt(document, 3, "s");
    ASSERT_EQ(sparks.count(), 7U);
    EXPECT_TRUE(isNear(sparks.positions[0], {3, 0, 0}, 0.04));

    const geometry::Bounds squashed = worldBoundsOf(frameAt(document, 0.55));
    EXPECT_LT(squashed.max.y, 0.85);
    EXPECT_NEAR(squashed.min.y, 0, 0.02);
    EXPECT_GT(squashed.max.x - squashed.min.x, 1.07);
    EXPECT_NEAR(worldBoundsOf(frameAt(document, 3)).max.y, 1, 0.005);
    EXPECT_EQ(objectPositionAt(document, 0.55), objectPositionAt(with(document, "e.give=0"), 0.55));
}

TEST(RigidBody, AnImpactStartsKeysThatWaitForIt) {
    const model::DocumentPtr document =
        sceneOnFloor(R"({"id": "b", "kind": "body", "position": [3, 1.726, 0]},
        {"id": "e", "kind": "group", "cued_by": "b", "cue": "impact", "tracks": {"position.x": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 9, "value": 9}]}}})");
    EXPECT_EQ(objectPositionAt(document, 0.4).x, 0);
    EXPECT_NEAR(objectPositionAt(document, 1.5).x, 1, 0.02);
}

const std::string pendulum =
    R"({"id": "g", "kind": "gravity"}, {"id": "j", "kind": "joint", "body": "e"},
    {"id": "e", "kind": "body", "shape": "sphere", "extent": [0.1, 0.1, 0.1], "position": [0, -2, 0], "spin_drag": 0, "velocity": [0.3, 0, 0.2]})";

TEST(Joint, APendulumKeepsItsLengthAndItsPeriod) {
    const double rate = std::sqrt(earthGravity / 2);
    for (const bool isHinge : {true, false}) {
        sim::SeekableSimulation simulation(
            with(scene(pendulum), isHinge ? R"(j.type="hinge")" : R"(j.type="point")"));
        for (const double seconds : {0.7, 2.0, 4.3}) {
            const glm::dvec3 place =
                simulation.frameAt(toTicks(seconds)).find("e")->pose.position();
            EXPECT_NEAR(glm::length(place), 2, 1e-3);
            EXPECT_NEAR(place.x, 0.3 / rate * std::sin(rate * seconds), 0.004);
            EXPECT_NEAR(place.z, isHinge ? 0 : 0.2 / rate * std::sin(rate * seconds), 0.004);
        }
    }
}

TEST(Joint, AMotorTurnsItToItsLimitAndAKeyLetsItGo) {
    const model::DocumentPtr driven =
        withAll(scene(pendulum),
                {"j.motor_torque=500", "j.motor_speed=30", R"(j.limits={"min": -10, "max": 60})"});
    const auto swingAt = [&](double seconds) {
        const glm::dvec3 place = objectPositionAt(driven, seconds);
        return glm::degrees(std::atan2(place.x, -place.y));
    };
    EXPECT_NEAR(swingAt(1), 30, 1);
    EXPECT_NEAR(swingAt(3), 60, 1);
    const geometry::Polyline fan =
        authoring::buildDebugOverlay(kinds::allAuthoring(), sim::Instance(sim::compile(driven)),
                                     {"j"})
            .marks.at(0)
            .lines.at(0);
    EXPECT_TRUE(isNear(fan.at(fan.size() - 2), objectPositionAt(driven, 3), 0.05));
    EXPECT_LT(objectPositionAt(with(driven, "j.holds=false"), 1).y, -6.8);
}

TEST(Joint, HoldsTwoBodiesTogether) {
    const model::DocumentPtr document = scene(
        R"({"id": "j", "kind": "joint", "type": "point", "body": "e", "other": "b", "position": [1, 0, 0]},
        {"id": "e", "kind": "body", "velocity": [-4, 0, 0]}, {"id": "b", "kind": "body", "position": [2, 0, 0]})");
    EXPECT_TRUE(isNear(objectPositionAt(document, 1), {-2, 0, 0}, 0.01));
    EXPECT_TRUE(isNear(objectPositionAt(document, 1, "b"), {0, 0, 0}, 0.01));
}

TEST(Fracture, ShardsSumToTheWholeEvenIfItIsConcave) {
    for (const char* mesh : {"box", "sphere", "rock", "cup", "vase"}) {
        for (const int shards : {2, 40, 150}) {
            const model::DocumentPtr document = scene(fmt::format(
                R"({{"id": "e", "kind": "body", "shape": "mesh", "mesh": "{}", "extent": [1, 2, 0.7],
                "breaks": "at_time", "break_time": 0.05, "shards": {}, "seed": {}}})",
                mesh, shards, shards));
            const sim::Frame broken = frameAt(document, 0.05);
            EXPECT_EQ(particlesOf(broken).count(), shards) << mesh;
            EXPECT_NEAR(enclosedVolumeOf(broken) / enclosedVolumeOf(frameAt(document, 0)), 1, 0.005)
                << mesh << shards;
        }
    }
}

TEST(Fracture, AHardFallBreaksItMostFinelyWhereItHits) {
    const model::DocumentPtr document =
        sceneOnFloor(R"({"id": "d", "kind": "emitter", "lifetime": 9},
        {"id": "e", "kind": "body", "shape": "sphere", "position": [0, 1.726, 0], "breaks": "on_impact", "break_impulse": 4, "shards": 60,
        "focus": 1, "dust": "d", "dust_count": 2, "color": [0, 0, 1, 1], "inside_color": [1, 0, 0, 1]})");
    EXPECT_FALSE(frameAt(document, 0.48).find("e")->instances);
    EXPECT_FALSE(frameAt(with(document, "e.break_impulse=7"), 2).find("e")->instances)
        << "it lands with about 5 N·s";

    const sim::Frame frame = frameAt(document, 31.0 / 60);
    const sim::InstanceBatch& shards = particlesOf(frame);
    EXPECT_GT(meanOver(shards, [&](std::size_t i) { return shards.positions[i].y < 0.5 ? 1 : 0; }),
              0.75);
    EXPECT_EQ(particlesOf(frame, "d").count(), 2 * shards.count());
    std::set<float> reds;
    for (const sim::Surface& surface : frame.find("e")->surfaces)
        reds.insert(surface.color.r);
    EXPECT_THAT(reds, testing::ElementsAre(0, 1));
    EXPECT_GT(worldBoundsOf(frameAt(document, 2)).min.y, -0.05);
}

TEST(Fracture, APaneThatIsStillHeldIsSmashedThrough) {
    const model::DocumentPtr document = scene(
        R"({"id": "e", "kind": "body", "extent": [0.05, 2, 2], "release": 100, "breaks": "on_impact"},
        {"id": "b", "kind": "body", "extent": [0.3, 0.3, 0.3], "mass": 10, "position": [-2, 0, 0], "velocity": [20, 0, 0]})");
    EXPECT_EQ(particlesAt(document, 0.5).count(), 30U);
    EXPECT_GT(objectPositionAt(document, 0.5, "b").x, 6);
}

TEST(Fracture, StuckParticlesFallOnceItBreaks) {
    const model::DocumentPtr document = scene(R"({"id": "g", "kind": "gravity"},
        {"id": "b", "kind": "body", "collides": true, "release": 100, "breaks": "at_time", "break_time": 1},
        {"id": "e", "kind": "emitter", "position": [0, 1, 0], "speed": 0, "lifetime": 9, "collision": "stick", "bursts": [{"count": 1}]})");
    EXPECT_NEAR(particlesAt(document, 0.9).positions.at(0).y, 0.5, 1e-3);
    EXPECT_NEAR(particlesAt(document, 2).positions.at(0).y, 0.5 - 9.81 / 2, 0.35);
}

TEST(Fracture, ShardCountIsLimited) {
    EXPECT_THAT(
        warningsAt(
            scene(
                R"({"id": "e", "kind": "body", "copies": [9, 1, 1], "gap": [1, 1, 1], "breaks": "at_time", "break_time": 0, "shards": 500})"),
            1.0 / 60),
        HasSubstr("more than 2000 shards"));
}

TEST(RigidBody, AStaggeredWallStandsWithEachCourseShifted) {
    const sim::InstanceBatch bricks = particlesAt(
        sceneOnFloor(
            R"({"id": "e", "kind": "body", "extent": [0.5, 0.25, 0.25], "position": [0, 0.125, 0],
        "copies": [5, 6, 1], "stagger": 0.35, "variety": 0.5})"),
        5);
    for (int row = 0; row < 6; ++row)
        EXPECT_TRUE(isNear(glm::dvec3(bricks.positions.at(5 * row + 2)),
                           {row % 2 * 0.175, 0.125 + 0.25 * row, 0}, 0.01));
    EXPECT_NE(bricks.colors[0], bricks.colors[1]);
}

TEST(RigidBody, ABricksShardsKeepItsShade) {
    const model::DocumentPtr document = sceneOnFloor(
        R"({"id": "e", "kind": "body", "position": [0, 0.5, 0], "copies": [2, 1, 1], "gap": [4, 0, 0],
        "variety": 0.8, "breaks": "at_time", "break_time": 0.5, "shards": 6})");
    const sim::InstanceBatch bricks = particlesAt(document, 0.25);
    const sim::InstanceBatch shards = particlesAt(document, 0.6);
    ASSERT_EQ(shards.count(), 12U);
    for (std::size_t i = 0; i < shards.count(); ++i)
        EXPECT_EQ(shards.colors[i], bricks.colors.at(shards.positions[i].x < 0 ? 0 : 1));
}

} // namespace
} // namespace ember::test
