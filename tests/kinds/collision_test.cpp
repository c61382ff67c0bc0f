#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

/// One particle over a collider at the origin, with no forces. Splashes stay where they are born.
model::DocumentPtr overCollider(const std::vector<std::string>& assignments) {
    return withAll(scene(R"({"id": "g", "kind": "gravity", "acceleration": [0, 0, 0]},
        {"id": "s", "kind": "shape", "collides": true, "restitution": 1, "friction": 0},
        {"id": "splash", "kind": "emitter", "speed": 0, "lifetime": 100, "collision": "none", "gravity_scale": 0},
        {"id": "e", "kind": "emitter", "position": [0, 2, 0], "direction": [0, -1, 0], "lifetime": 100,
         "bursts": [{"count": 1}], "spawns": [{"on": "collision", "emitter": "splash"}]})"),
                   assignments);
}

/// Writes an octahedron with corners 1 m along each axis, so |x| + |y| + |z| is 1 on its surface.
std::string octahedron(const ScratchDir& scratch) {
    return scratch.write(
        "octahedron.obj",
        "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n"
        "f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n");
}

double octahedralLength(const glm::vec3& point) {
    return std::abs(point.x) + std::abs(point.y) + std::abs(point.z);
}

const std::vector<std::string> colliderShapes{"box",      "sphere", "capsule",
                                              "cylinder", "cone",   "mesh"};

/// A second collider, however far away, sends every particle through `SweptCollision`.
TEST(PlaneCollisionSolver, MatchesSweptCollision) {
    const std::string objects =
        R"({"id": "g", "kind": "gravity"}, {"id": "air", "kind": "drag", "coefficient": 0.4},
        {"id": "s", "kind": "shape", "shape": "plane", "extent": [5, 0, 5], "collides": true},
        {"id": "swirl", "kind": "vortex", "strength": 0},
        {"id": "e", "kind": "emitter", "position": [0, 0.4, 0], "spread": 180, "speed": {"min": 0, "max": 4}, "lifetime": 9,
         "spin": 90, "bursts": [{"count": 400}]})";
    for (const std::vector<std::string>& changes : std::vector<std::vector<std::string>>{
             {"s.restitution=0.6", "s.friction=0"},
             {"s.friction=0.7", "s.rotation=[10,0,20]", "e.collision_radius=0.05"},
             {"e.collision=slide", "s.friction=0.2", "swirl.strength=3"},
             {"e.bounciness.min=0.2", "e.position.y=-0.4", "g.acceleration.y=3"}}) {
        const sim::InstanceBatch quick = particlesAt(withAll(scene(objects), changes), 2.01);
        const sim::InstanceBatch traced = particlesAt(
            withAll(
                scene(
                    objects +
                    R"(, {"id": "far", "kind": "shape", "position": [900, 0, 0], "collides": true})"),
                changes),
            2.01);
        ASSERT_EQ(quick.ids, traced.ids);
        for (std::size_t i = 0; i < quick.count(); ++i) {
            ASSERT_TRUE(isNear(glm::dvec3(quick.positions[i]), traced.positions[i], 1e-3))
                << changes[0];
            ASSERT_NEAR(quick.angles[i], traced.angles[i], 1e-3) << changes[0];
        }
    }
}

TEST(FastRain, NeverPassesACentimetreBoxAndSplashesOnceAtTheContact) {
    const sim::Frame frame =
        frameAt(overCollider({"s.extent=[4,0.01,4]", "e.shape=plane", "e.extent=[3.99,0,3.99]",
                              "e.position.y=7", "e.speed=200", "e.collision=die", "e.bursts=[]",
                              "g.acceleration.y=-9.81",
                              R"(e.bursts=[{"count": 50, "repeats": 100, "interval": 0.0071}])"}),
                1);
    const sim::InstanceBatch& splashes = particlesOf(frame, "splash");
    EXPECT_EQ(particlesOf(frame).count(), 0U);
    ASSERT_EQ(splashes.count(), 5000U);
    for (const glm::vec3& place : splashes.positions)
        ASSERT_NEAR(place.y, 0.005, 1e-4);

    const double fall = (std::sqrt(200 * 200 + 2 * 9.81 * 6.995) - 200) / 9.81;
    EXPECT_NEAR(*std::max_element(splashes.ages.begin(), splashes.ages.end()), 1 - fall, 1e-5);
}

TEST(FastRain, NeverSlipsThroughAMeshAtItsEdgesOrCorners) {
    // A line of drops right over two ridges, and drops right over the peak.
    const ScratchDir scratch;
    for (const char* length : {"e.length=1.99", "e.length=0"}) {
        const sim::Frame frame = frameAt(
            overCollider({"s.shape=mesh", "s.mesh=" + octahedron(scratch), "e.shape=line", length,
                          "e.speed=200", "e.collision=die", "e.bursts.0.count=2000"}),
            0.1);
        EXPECT_EQ(particlesOf(frame).count(), 0U);
        ASSERT_EQ(particlesOf(frame, "splash").count(), 2000U);
        for (const glm::vec3& place : particlesOf(frame, "splash").positions) {
            ASSERT_NEAR(octahedralLength(place), 1, 3e-4);
            ASSERT_GT(place.y, 0);
        }
    }
}

RC_GTEST_PROP(ClosedMesh, KeepsFastParticlesInWhileItMovesAndTurns, (unsigned seed)) {
    SeededRandom rng(seed);
    const ScratchDir scratch;
    const double drift = rng.between(-3, 3);
    const double turn = rng.between(-90, 90);
    model::DocumentPtr document = overCollider(
        {"s.shape=mesh", "s.mesh=" + octahedron(scratch), "e.position.y=0", "e.spread=180",
         "e.spawns=[]", "e.bursts.0.count=12", fmt::format("e.seed={}", rng.below(1000)),
         fmt::format("e.speed={}", rng.between(1, 200)), "g.acceleration.y=-9.81",
         fmt::format("s.restitution={}", rng.between(0, 1)),
         fmt::format("s.friction={}", rng.between(0, 0.5))});
    document = edited(document, [&](model::Document& copy) {
        copy.modify("s", [&](model::Object& solid) {
            for (const auto& [path, end] : {std::pair("position.x", drift), {"rotation.z", turn}})
                solid.setTrack(propertyPathOf(solid, path),
                               {model::TrackType::Number,
                                {key(0, 0, curves::InterpolationMethod::Linear), key(1, end)}});
        });
    });

    const sim::Frame frame = frameAt(document, 1.2);
    RC_ASSERT(particlesOf(frame).count() == 12U);
    for (const glm::vec3& place : particlesOf(frame).positions)
        RC_ASSERT(octahedralLength(geometry::transformPoint(
                      glm::inverse(frame.find("s")->pose.matrix), place)) < 1);
}

TEST(Colliders, ReflectParticlesAboutTheirNormal) {
    // Half a radius off the middle, the normal leans 30° and the particle leaves at 60°.
    const double rise = std::sqrt(0.75);
    for (const auto& [form, top] : {std::pair("sphere", 0.0), {"capsule", 0.5}}) {
        const sim::Frame frame =
            frameAt(overCollider({fmt::format("s.shape={}", form), "s.radius=1", "s.length=1",
                                  "e.position.x=0.5"}),
                    2);
        EXPECT_TRUE(
            isNear(particlesOf(frame, "splash").positions.at(0), {0.5, top + rise, 0}, 2e-4));
        EXPECT_TRUE(isNear(particlesOf(frame).velocities[0], {rise, 0.5, 0}, 2e-4));
    }
    EXPECT_TRUE(
        isNear(particlesAt(overCollider({"s.rotation.z=45", "e.position.x=0.2"}), 3).velocities[0],
               {1, 0, 0}, 1e-5));
}

TEST(Colliders, KeepAParticleAtItsCollisionRadius) {
    for (const char* form : {"s.shape=box", "s.shape=sphere", "s.shape=cylinder"})
        EXPECT_NEAR(particlesAt(overCollider({form, "e.collision_radius=0.2"}), 2, "splash")
                        .positions.at(0)
                        .y,
                    0.7, 2e-4)
            << form;
}

TEST(Colliders, ContactsWithinAStepComeInTimeOrder) {
    // At 600 m/s it crosses the inside of a 1 m box ten times a step.
    const model::DocumentPtr rattle = overCollider({"e.position.y=0", "e.speed=600"});
    const sim::Frame frame = frameAt(rattle, 1.0 / 60);
    const sim::InstanceBatch& splashes = particlesOf(frame, "splash");
    ASSERT_EQ(splashes.count(), 10U);
    for (std::size_t i = 0; i < 10; ++i) {
        EXPECT_NEAR(splashes.positions[i].y, i % 2 == 0 ? -0.5 : 0.5, 1e-4);
        EXPECT_NEAR(splashes.ages[i], (9.5 - static_cast<double>(i)) / 600, 3e-6);
    }
}

TEST(Colliders, TheNearerOfTwoIsHitWhicheverIsListedFirst) {
    for (const char* height : {"1", "-1"}) {
        const model::DocumentPtr document =
            with(scene(R"({"id": "a", "kind": "shape", "collides": true},
            {"id": "b", "kind": "shape", "shape": "sphere", "radius": 0.2, "collides": true},
            {"id": "e", "kind": "emitter", "position": [0, 3, 0], "direction": [0, -1, 0], "speed": 900,
             "collision": "stick", "bursts": [{"count": 1}]})"),
                 fmt::format("b.position.y={}", height));
        EXPECT_NEAR(particlesAt(document, 1).positions[0].y, height[0] == '1' ? 1.2 : 0.5, 2e-4);
    }
}

model::DocumentPtr withColliderRising(const model::DocumentPtr& document, double from,
                                      double speed) {
    return edited(document, [&](model::Document& copy) {
        copy.modify("s", [&](model::Object& solid) {
            solid.setTrack(
                propertyPathOf(solid, "position.y"),
                {model::TrackType::Number,
                 {key(from, 0, curves::InterpolationMethod::Linear), key(from + 9, 9 * speed)}});
        });
    });
}

TEST(Colliders, AMovingColliderLaunchesAStillParticleAtTwiceItsSpeed) {
    for (const char* form :
         {"s.shape=box", "s.shape=sphere", "s.shape=capsule", "s.shape=cylinder"}) {
        const model::DocumentPtr bat =
            withColliderRising(overCollider({form, "e.speed=0"}), 0, 150);
        EXPECT_TRUE(isNear(particlesAt(bat, 0.1).velocities[0], {0, 300, 0}, 0.05)) << form;
    }
}

TEST(Responses, SlideKeepsOnlyTheSpeedAlongTheSurface) {
    const sim::InstanceBatch slid =
        particlesAt(overCollider({"s.extent=[20,1,20]", "e.collision=slide", "e.direction=[3,-4,0]",
                                  "e.speed=5"}),
                    1);
    EXPECT_TRUE(isNear(slid.positions[0], {3, 0.5, 0}, 2e-4));
    EXPECT_TRUE(isNear(slid.velocities[0], {3, 0, 0}, 1e-5));
}

TEST(Responses, AStuckParticleRidesItsCollider) {
    const model::DocumentPtr stuck = overCollider(
        {"e.collision=stick", "e.position=[-2,0.2,0]", "e.direction=[1,0,0]", "e.speed=3"});
    EXPECT_TRUE(
        isNear(particlesAt(withColliderRising(stuck, 1, 2), 2).positions[0], {-0.5, 2.2, 0}, 3e-4));
}

TEST(Responses, ASoftBarrierTurnsAParticleWhereItsEnergyRunsOut) {
    // The push is that of a spring of 100 /s², so 3 m/s presses 0.3 m into it.
    sim::SeekableSimulation simulation(
        overCollider({"e.collision=soft", "e.barrier_distance=1", "e.speed=3",
                      "e.barrier_strength=100", "scene.step_rate=240"}));
    float lowest = 2;
    for (int step = 0; step <= 240; ++step)
        lowest = std::min(lowest,
                          particlesOf(simulation.frameAt(Rate(240).timeOf(step))).positions[0].y);
    EXPECT_NEAR(lowest, 1.2, 2e-3);
    EXPECT_NEAR(particlesOf(simulation.frameAt(toTicks(1))).velocities[0].y, 3, 0.01);
    EXPECT_EQ(particlesOf(simulation.frameAt(toTicks(1)), "splash").count(), 0U);
}

TEST(Resting, ParticlesNeitherJitterNorSinkOnAnyShape) {
    // Particles come to rest inside each shape, which for most is a bowl or a pit. On a curved
    // slope, rounding lets them creep by a few micrometres a second.
    for (const std::string& form : colliderShapes) {
        for (const char* integrator : {"leapfrog", "rk4"}) {
            sim::SeekableSimulation simulation(
                overCollider({"s.shape=" + form, "e.position.y=0", "e.spread=180",
                              "e.bursts.0.count=30", "g.acceleration.y=-9.81", "s.restitution=0.4",
                              "s.friction=0.6", fmt::format("e.integrator={}", integrator)}));
            const sim::Frame early = simulation.frameAt(toTicks(4));
            for (const double seconds : {4.004, 4.25, 14.0}) {
                const sim::Frame later = simulation.frameAt(toTicks(seconds));
                for (std::size_t i = 0; i < 30; ++i)
                    ASSERT_TRUE(isNear(particlesOf(later).positions[i],
                                       particlesOf(early).positions[i],
                                       1e-6 + 1e-5 * (seconds - 4)))
                        << form << ' ' << integrator << ' ' << seconds;
                ASSERT_EQ(particlesOf(later, "splash").count(),
                          particlesOf(early, "splash").count());
            }
        }
    }
}

/// Many particles lying on a floor at the origin, and a collider "s" given by `fields`.
model::DocumentPtr onFloorWith(const std::string& fields) {
    return scene(R"({"id": "g", "kind": "gravity"},
        {"id": "floor", "kind": "shape", "collides": true, "shape": "plane", "extent": [50, 0, 50]},
        {"id": "e", "kind": "emitter", "bursts": [{"count": 500}], "shape": "plane", "speed": 0,
         "position": [0, 0.05, 0], "lifetime": 99}, {"id": "s", "kind": "shape", "collides": true, )" +
                 fields + '}');
}

std::string steadyTrack(const char* path, double start, double end) {
    return fmt::format(R"("tracks": {{"{}": {{"after": "linear", "keys": [
        {{"time": 0, "value": {}, "interpolation": "linear"}},
        {{"time": 1, "value": {}, "interpolation": "linear"}}]}}}})",
                       path, start, end);
}

TEST(Crushed, ParticlesStayAboveTheFloor) {
    for (const char* form : {"box", "sphere", "cylinder", "capsule"}) {
        for (const std::string& motion :
             {steadyTrack("position.y", 2, 0),
              R"("position": [0, 0.4, 0], )" + steadyTrack("position.x", -2, 0)}) {
            const model::DocumentPtr document =
                onFloorWith(fmt::format(R"("shape": "{}", {})", form, motion));
            const sim::InstanceBatch instances = particlesAt(document, 2.5);
            ASSERT_EQ(instances.count(), 500U);
            for (const glm::vec3& place : instances.positions)
                ASSERT_GE(place.y, -1e-4) << form << ", " << motion;
        }
    }
}

TEST(Turntable, FrictionHoldsAParticleAtItsRadius) {
    const model::DocumentPtr document = withAll(
        onFloorWith(R"("shape": "plane", "extent": [20, 0, 20], "friction": 10, )" +
                    steadyTrack("rotation.y", 0, 180)),
        {"floor.collides=false", "e.shape=point", "e.position=[1,0.001,0]", "e.bursts.0.count=1"});
    const auto radiusAt = [&](double seconds) {
        return glm::length(particlesAt(document, seconds).positions.at(0));
    };
    EXPECT_NEAR(radiusAt(10), radiusAt(1), 0.002);
}

TEST(GrowingCapsule, LiftsWhatLiesOnIt) {
    const model::DocumentPtr document =
        onFloorWith(R"("shape": "capsule", "friction": 2, )" + steadyTrack("length", 0.5, 1.5));
    for (const char* collision : {"e.collision=slide", "e.collision=stick"}) {
        const sim::InstanceBatch instances =
            particlesAt(withAll(document, {"floor.collides=false", "e.extent=[0.2,0,0.2]",
                                           "e.position.y=1", collision}),
                        3);

        ASSERT_EQ(instances.count(), 500U);
        // Its straight part is now 3.5 m long, and its radius is 0.5 m.
        for (const glm::vec3& place : instances.positions)
            ASSERT_NEAR(glm::distance(place, {0, 1.75, 0}), 0.5, 0.002) << collision;
    }
}

TEST(SoftBarrier, NeverThrowsAParticleHigherThanItFellFrom) {
    for (const double mass : {10.0, 1.0, 0.1, 0.01}) {
        sim::SeekableSimulation simulation(
            withAll(onFloorWith(R"("position": [0, -9, 0])"),
                    {"e.shape=box", "e.position.y=1.5", "e.collision=soft", "e.bursts.0.count=50",
                     fmt::format("e.mass={}", mass)}));
        for (int frame = 0; frame < 400; ++frame) {
            const sim::Frame shown = simulation.frameAt(toTicks(frame / 20.0));
            ASSERT_EQ(particlesOf(shown).count(), 50U);
            for (const glm::vec3& place : particlesOf(shown).positions)
                ASSERT_LE(place.y, 2.02) << "mass " << mass << ", frame " << frame;
        }
    }
}

} // namespace
} // namespace ember::test
