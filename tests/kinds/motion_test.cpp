#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

constexpr double g = 9.81;

/// One particle let go at a height of 2 m over a floor.
model::DocumentPtr drop() {
    return scene(R"({"id": "g", "kind": "gravity"}, {"id": "air", "kind": "drag", "coefficient": 0},
        {"id": "floor", "kind": "shape", "shape": "plane", "extent": [100, 0, 100], "collides": true, "friction": 0},
        {"id": "splash", "kind": "emitter", "speed": 0, "lifetime": 100},
        {"id": "e", "kind": "emitter", "position": [0, 2, 0], "speed": 0, "lifetime": 100, "bursts": [{"count": 1}]})");
}

model::DocumentPtr withFloorKeys(const model::DocumentPtr& document,
                                 const std::vector<curves::Key>& keys) {
    return edited(document, [&](model::Document& copy) {
        copy.modify("floor", [&](model::Object& floor) {
            floor.setTrack(propertyPathOf(floor, "position.y"), {model::TrackType::Number, keys});
        });
    });
}

double heightAt(const model::DocumentPtr& document, double seconds) {
    return particlesAt(document, seconds).positions.at(0).y;
}

TEST(Flight, MatchesTheClosedFormUnderGravityAndDrag) {
    for (const double k : {0.01, 0.6, 5.0, 400.0}) {
        for (const double t : {2.0, 2.0071}) {
            const model::DocumentPtr thrown =
                withAll(drop(), {"floor.collides=false", "e.direction=[3,4,0]", "e.speed=5",
                                 fmt::format("air.coefficient={}", k)});
            const glm::dvec3 terminal(0, -g / k, 0);
            const glm::dvec3 shift =
                terminal * t + (glm::dvec3(3, 4, 0) - terminal) * (1 - std::exp(-k * t)) / k;
            EXPECT_TRUE(isNear(glm::dvec3(particlesAt(thrown, t).positions[0]),
                               glm::dvec3(0, 2, 0) + shift, 5e-4 * glm::length(shift)))
                << k;
        }
    }
}

TEST(Flight, NoForceActsUnlessTheSceneHasOne) {
    EXPECT_NEAR(
        heightAt(scene(R"({"id": "e", "kind": "emitter", "speed": 3, "bursts": [{"count": 1}]})"),
                 1.5),
        4.5, 1e-4);
}

TEST(Bounce, ApexFallsByRestitutionSquared) {
    const double fall = std::sqrt(2 * 2 / g);
    for (const double e : {0.3, 0.8, 1.0}) {
        const model::DocumentPtr document = with(drop(), fmt::format("floor.restitution={}", e));
        EXPECT_NEAR(heightAt(document, fall * (1 + e)), 2 * e * e, 1e-4);
        EXPECT_NEAR(heightAt(document, fall * (1 + 2 * e + e * e)), 2 * e * e * e * e, 1e-4);
    }
}

RC_GTEST_PROP(Bounce, NeverGainsEnergyOrPassesThePlane, (unsigned seed)) {
    SeededRandom rng(seed);
    const double tilt = rng.between(-40, 40);
    const std::vector<std::string> assignments{
        fmt::format("floor.restitution={}", std::min(1.0, rng.between(0, 1.3))),
        fmt::format("floor.friction={}", std::max(0.0, rng.between(-0.3, 1))),
        fmt::format("air.coefficient={}", std::max(0.0, rng.between(-1, 3))),
        fmt::format("scene.step_rate={}", 10 + rng.below(110)),
        fmt::format("floor.rotation.z={}", tilt),
        "e.bursts.0.count=20",
        "e.spread=180",
        "e.speed=3"};
    sim::SeekableSimulation simulation(withAll(drop(), assignments));

    const glm::vec3 normal = geometry::fromEulerDegrees({0, 0, tilt}) * glm::dvec3(0, 1, 0);
    std::vector<double> energies(20, 2 * g + 4.5);
    for (int frame = 0; frame < 72; ++frame) {
        const sim::InstanceBatch now = particlesOf(simulation.frameAt(Rate(24).timeOf(frame)));
        for (std::size_t i = 0; i < energies.size(); ++i) {
            const double energy =
                g * now.positions[i].y + glm::dot(now.velocities[i], now.velocities[i]) / 2;
            RC_ASSERT(energy < std::exchange(energies[i], energy) + 2e-3);
            RC_ASSERT(glm::dot(now.positions[i], normal) > -1e-4);
        }
    }
}

TEST(Bounce, EndsInPerfectRest) {
    for (const double seconds : {4.0, 4.013, 30.0}) {
        const sim::InstanceBatch rested = particlesAt(drop(), seconds);
        EXPECT_EQ(rested.positions[0], glm::vec3(0));
        EXPECT_EQ(rested.velocities[0], glm::vec3(0));
    }
}

TEST(Bounce, FrictionStopsASlideAtTheTextbookDistance) {
    const model::DocumentPtr slide = withAll(
        drop(), {"e.position.y=0", "e.direction=[1,0,0]", "e.speed=4", "floor.friction=0.5"});
    EXPECT_NEAR(particlesAt(slide, 3).positions[0].x, 4 * 4 / (2 * 0.5 * g), 1e-3);
}

TEST(Bounce, ASlopeHoldsUpToTheFrictionAngle) {
    const model::DocumentPtr slope = withAll(drop(), {"e.position.y=0", "floor.rotation.z=30"});
    EXPECT_TRUE(
        isNear(particlesAt(with(slope, "floor.friction=0.6"), 2).positions[0], {0, 0, 0}, 1e-5));
    EXPECT_NEAR(glm::length(particlesAt(with(slope, "floor.friction=0.2"), 2).positions[0]),
                2 * g * (0.5 - 0.2 * std::sqrt(0.75)), 1e-3);
}

TEST(Bounce, APlaneHasEdgesAndTwoSides) {
    EXPECT_NEAR(heightAt(with(drop(), "e.position.x=50.1"), 1), 2 - g / 2, 1e-4);
    EXPECT_NEAR(
        heightAt(withAll(drop(), {"e.position.y=-1", "e.speed=500", "g.acceleration.y=0"}), 0.102),
        -25, 1e-3);
}

TEST(Bounce, AMovingPlaneCarriesButATeleportingOneDoesNotFling) {
    const model::DocumentPtr resting = withAll(drop(), {"e.position.y=0", "floor.restitution=0"});
    EXPECT_NEAR(heightAt(withFloorKeys(resting,
                                       {key(1, 0, curves::InterpolationMethod::Linear), key(3, 2)}),
                         2.5),
                1.5, 1e-4);
    EXPECT_LT(heightAt(withFloorKeys(resting,
                                     {key(0, 0, curves::InterpolationMethod::Step), key(1.005, 2)}),
                       1.5),
              0);
}

TEST(Collision, CanKillOrBeIgnored) {
    const double fall = std::sqrt(2 * 2 / g);
    EXPECT_EQ(particlesAt(with(drop(), "e.collision=die"), fall - 1e-4).count(), 1U);
    EXPECT_EQ(particlesAt(with(drop(), "e.collision=die"), fall + 1e-4).count(), 0U);
    EXPECT_NEAR(heightAt(with(drop(), "e.collision=none"), 1), 2 - g / 2, 1e-4);
}

TEST(Collision, SpawnsOncePerImpactAndNeverWhileResting) {
    const model::DocumentPtr rain =
        withAll(drop(), {"e.bursts.0.count=9", "floor.restitution=0",
                         R"(e.spawns=[{"on": "collision", "emitter": "splash"}])"});
    const sim::InstanceBatch splashes = particlesAt(rain, 5, "splash");
    ASSERT_EQ(splashes.count(), 9U);
    EXPECT_NEAR(splashes.ages[0], 5 - std::sqrt(2 * 2 / g), 1e-5);
}

TEST(Collision, SparksStartOutsideTheColliderWhenALocalEmitterAccelerates) {
    for (const char* ease : {"in", "out"}) {
        for (const double wall : {0.37, 1.5, 2.8, 3.9}) {
            for (const char* on : {"collision", "death"}) {
                const sim::InstanceBatch sparks = particlesAt(
                    scene(fmt::format(
                        R"({{"id": "box", "kind": "shape", "position": [{}, 0, 0], "extent": [1, 9, 9], "collides": true}},
                    {{"id": "sparks", "kind": "emitter", "trigger_only": true, "speed": 2, "spread": 180, "lifetime": 9}},
                    {{"id": "e", "kind": "emitter", "space": "local", "speed": 0, "lifetime": 9, "bursts": [{{"count": 1}}],
                    "collision": "die", "spawns": [{{"on": "{}", "emitter": "sparks", "count": 20}}], "tracks": {{"position.x":
                    {{"keys": [{{"time": 0, "value": 0, "interpolation": "quad-{}"}}, {{"time": 0.5, "value": 4}}]}}}}}})",
                        wall + 0.5, on, ease)),
                    0.7, "sparks");
                ASSERT_EQ(sparks.count(), 20U);
                for (const glm::vec3& position : sparks.positions)
                    ASSERT_LE(position.x, wall) << ease << ' ' << on;
            }
        }
    }
}

} // namespace
} // namespace ember::test
