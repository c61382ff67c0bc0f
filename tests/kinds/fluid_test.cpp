#include "core/parallel.h"
#include "tests/support/exports.h"
#include "tests/support/fluid_scenes.h"
#include "tests/support/random_edits.h"

#include <numbers>

namespace ember::test {
namespace {

using testing::HasSubstr;

const std::string stillAir = R"("buoyancy": 0, "turbulence": 0, "vorticity": 0)";

TEST(Fluid, ASourceAddsItsRateTimesItsVolumeAndSmokeDecaysExponentially) {
    const model::DocumentPtr document = scene(smokeFluid(
        stillAir +
        R"(, "start": 0.25, "duration": 0.5, "sources": [{"radius": 0.4, "smoke": 2, "noise": 0}])"));
    const double expected = 4 * 2 * 0.5 * 4 / 3 * std::numbers::pi * 0.064;
    EXPECT_EQ(smokeCentreOf(frameAt(document, 0.25)).w, 0);
    EXPECT_NEAR(smokeCentreOf(frameAt(document, 1)).w / expected, 1, 0.02);

    const model::DocumentPtr fading = with(document, "f.dissipation=1.5");
    EXPECT_NEAR(smokeCentreOf(frameAt(fading, 1.5)).w / smokeCentreOf(frameAt(fading, 1)).w,
                std::exp(-0.75), 0.01);
}

TEST(Fluid, FuelBurnsOnlyAboveItsIgnitionAndThenExpands) {
    const model::DocumentPtr document = scene(smokeFluid(
        stillAir +
        R"(, "duration": 0.1, "ignition": 0.2, "expansion": 0, "smoke_yield": 1, "burn_rate": 20,
        "sources": [{"radius": 0.3, "fuel": 10, "noise": 0}])"));
    EXPECT_EQ(smokeCentreOf(frameAt(document, 0.5)).w, 0);

    const model::DocumentPtr burning = with(document, "f.ignition=0");
    const auto radiusOf = [](const model::DocumentPtr& burnt) {
        glm::dvec2 sums(0);
        forEachSmokyCell(frameAt(burnt, 0.5), [&](const glm::dvec3& point, double smoke) {
            sums += glm::dvec2(glm::length(point), 1) * smoke;
        });
        return sums.x / sums.y;
    };
    EXPECT_NEAR(smokeCentreOf(frameAt(burning, 0.5)).w / (4 * 4.0 / 3 * std::numbers::pi * 0.027),
                1, 0.04);

    // One unit of fuel multiplies the volume by 1 plus the expansion.
    EXPECT_NEAR(radiusOf(with(burning, "f.expansion=3")) / radiusOf(burning), std::cbrt(4), 0.15);
}

TEST(Fluid, TheResolutionAndTheStepRateChangeTheMotionLittle) {
    const model::DocumentPtr document = scene(
        smokeFluid(
            R"("extent": [2, 3, 2], "position": [0, 0.5, 0], "sources": [{"position": [0, -1.1, 0], "radius": 0.25, "smoke": 6, "heat": 2}])"),
        R"("step_rate": 30)");
    const glm::dvec4 fine = smokeCentreOf(frameAt(with(document, "f.resolution=80"), 1.5));
    const double rise = fine.y + 0.6;
    ASSERT_GT(rise, 0.4);
    for (const model::DocumentPtr& other :
         {with(document, "f.resolution=40"),
          withAll(document, {"f.resolution=40", "scene.step_rate=60"})}) {
        const glm::dvec4 coarse = smokeCentreOf(frameAt(other, 1.5));
        EXPECT_TRUE(isNear(glm::dvec3(coarse), glm::dvec3(fine), 0.15 * rise));
        EXPECT_NEAR(coarse.w / fine.w, 1, 0.06);
    }
}

TEST(Fluid, SmokeNeverEntersAStillOrAMovingCollider) {
    const std::string sweeping =
        R"(, "tracks": {"position.x": {"keys": [{"time": 0.5, "value": -1.2}, {"time": 1.2, "value": 0.6}]}})";
    for (const bool isBox : {false, true}) {
        for (const std::string& motion : {std::string(), sweeping}) {
            sim::SeekableSimulation simulation(scene(
                smokeFluid(R"("buoyancy": 12)") +
                fmt::format(
                    R"(, {{"id": "c", "kind": "shape", "shape": "{}", "radius": 0.3, "extent": [0.6, 0.4, 0.9], "rotation": [0, 0, 20], "position": [0, 0.1, 0], "collides": true{}}})",
                    isBox ? "box" : "sphere", motion)));
            int nearby = 0;
            for (int number = 0; number < 36; ++number) {
                const sim::Frame frame = simulation.frameAt(Rate(30).timeOf(number));
                const glm::dmat4 toCollider = glm::inverse(frame.find("c")->pose.matrix);
                forEachSmokyCell(frame, [&](const glm::dvec3& point, double) {
                    const glm::dvec3 local = glm::abs(geometry::transformPoint(toCollider, point));
                    const double distance =
                        isBox ? std::max({local.x - 0.3, local.y - 0.2, local.z - 0.45})
                              : glm::length(local) - 0.3;
                    ASSERT_GT(distance, 0) << isBox << motion << number;
                    nearby += distance < 0.12 ? 1 : 0;
                });
            }
            EXPECT_GT(nearby, 100);
        }
    }
}

TEST(Fluid, AThinCeilingHoldsItBack) {
    const sim::Frame frame = frameAt(
        scene(
            smokeFluid(R"("buoyancy": 20)") +
            R"(, {"id": "c", "kind": "shape", "shape": "plane", "extent": [9, 0, 9], "rotation": [0, 0, 10], "collides": true})"),
        1.5);
    double highest = -1;
    forEachSmokyCell(frame, [&](const glm::dvec3& point, double) {
        highest = std::max(highest, glm::dot(point, glm::dvec3(frame.find("c")->pose.matrix[1])));
    });
    EXPECT_THAT(highest, testing::AllOf(testing::Lt(0), testing::Gt(-0.1)));
}

TEST(Fluid, AWindCarriesAPuffAsItWouldAParticle) {
    const model::DocumentPtr document = scene(
        smokeFluid(
            stillAir +
            R"(, "extent": [4, 2, 2], "resolution": 40, "rotation": [0, 180, 0], "duration": 0.02, "sources": [{"position": [1.2, 0, 0], "radius": 0.3, "smoke": 50, "noise": 0}])") +
        R"(, {"id": "w", "kind": "wind", "velocity": [2, 0, 0], "grip": 3, "gusts": 0})");
    const double distance = 2 * (1 - (1 - std::exp(-3)) / 3);
    EXPECT_TRUE(isNear(glm::dvec3(smokeCentreOf(frameAt(document, 1))), {distance - 1.2, 0, 0},
                       0.08 * distance));
}

TEST(Fluid, AMovingColliderPushesTheSmokeAhead) {
    const model::DocumentPtr document = scene(
        smokeFluid(stillAir + R"(, "duration": 0.1, "sources": [{"radius": 0.2, "smoke": 10}])") +
        R"(, {"id": "c", "kind": "shape", "extent": [0.2, 1.2, 1.2], "collides": true, "tracks": {"position.x": {"keys": [{"time": 0.1, "value": -0.6}, {"time": 0.8, "value": 0.2}]}}})");
    const glm::dvec4 pushed = smokeCentreOf(frameAt(document, 0.8));
    EXPECT_GT(pushed.x, 0.3);
    EXPECT_NEAR(pushed.w / smokeCentreOf(frameAt(document, 0.1)).w, 1, 0.05);
}

TEST(Fluid, ShapesTextCharactersAndParticlesAreSources) {
    for (const char* source :
         {R"("kind": "shape", "extent": [0.4, 0.4, 0.4])",
          R"("kind": "text", "text": "O", "size": 0.6)",
          R"("kind": "character", "scale": [0.3, 0.3, 0.3])",
          R"("kind": "emitter", "rate": 50, "speed": 0)", R"("kind": "group")"}) {
        const glm::dvec4 centre = smokeCentreOf(frameAt(
            scene(
                smokeFluid(stillAir + R"(, "sources": [{"object": "s", "smoke": 5, "noise": 0}])") +
                fmt::format(R"(, {{"id": "s", "position": [0.5, 0, -0.3], {}}})", source)),
            0.3));
        EXPECT_GT(centre.w, 0.01) << source;
        EXPECT_TRUE(isNear(glm::dvec2(centre.x, centre.z), {0.5, -0.3}, 0.06)) << source;
    }
}

TEST(Fluid, CarriedParticlesTakeOnTheVelocityOfTheGas) {
    const std::string embers =
        R"(, {"id": "e", "kind": "emitter", "position": [0, -0.5, 0], "rate": 30, "speed": 0, "lifetime": 0.3})";
    const std::string jet =
        stillAir + R"(, "sources": [{"radius": 2, "smoke": 1, "velocity": [0.5, 1, 0]}])";
    const sim::InstanceBatch carried = particlesAt(
        scene(smokeFluid(jet + R"(, "carries": [{"emitter": "e", "drag": 10}])") + embers), 1.01);
    ASSERT_GT(carried.count(), 5U);
    for (std::size_t i = 0; i < carried.count(); ++i)
        EXPECT_TRUE(isNear(carried.velocities[i],
                           glm::vec3(0.5, 1, 0) * (1 - std::exp(-10 * carried.ages[i])), 0.12));
    EXPECT_EQ(particlesAt(scene(smokeFluid(jet) + embers), 1).velocities.front(), glm::vec3(0));
}

TEST(Fluid, InTwoDimensionsItIsOneLayerAsThickAsItsBox) {
    const sim::Frame frame =
        frameAt(scene(smokeFluid(R"("flat": true, "resolution": 64, "extent": [2, 2, 0.5])")), 1);
    const volumes::Volume& volume = *frame.find("f")->volume;
    EXPECT_EQ(volume.size.z, 1);
    EXPECT_DOUBLE_EQ(volume.bounds.max.z - volume.bounds.min.z, 0.5);
    EXPECT_GT(smokeCentreOf(frame).y, -0.4);
}

TEST(Fluid, LookOnlyEditsSimulateNothingAgain) {
    const model::DocumentPtr document = scene(
        smokeFluid(
            R"("sources": [{"object": "s", "smoke": 5, "heat": 3}, {"object": "e", "smoke": 5}])") +
        R"(, {"id": "s", "kind": "shape", "shape": "sphere", "radius": 0.2}, {"id": "e", "kind": "emitter", "rate": 9})");
    sim::SeekableSimulation simulation(document);
    simulation.frameAt(toTicks(0.5));
    const std::int64_t steps = simulation.stepsTaken();
    for (const char* edit :
         {"f.density=9", "f.detail=1", "f.smoke_color=[1,0,0,1]", "f.brightness=3",
          "s.color=[0,1,0,1]", "s.roughness=0.2", "s.visible=false", "e.size=2"}) {
        simulation.setDocument(with(document, edit));
        EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(0.5))),
                  sim::hashOf(frameAt(with(document, edit), 0.5)))
            << edit;
        EXPECT_EQ(simulation.stepsTaken(), steps) << edit;
    }
    simulation.setDocument(with(document, "s.radius=0.3"));
    simulation.frameAt(toTicks(0.5));
    EXPECT_GT(simulation.stepsTaken(), steps);
}

TEST(Fluid, CheckpointsAreCompressedInsideAnEffectInstanceToo) {
    sim::Instance instance(sim::compile(scene(
        smokeFluid(R"("resolution": 16, "parent": "src")") +
        R"(, {"id": "src", "kind": "group"}, {"id": "fx", "kind": "effect", "source": "src"})")));
    instance.advanceTo(ticksPerSecond);
    const sim::IslandState& played = instance.state(instance.scene().islandOf("fx").value());
    EXPECT_LT(played.compressedClone().bytes(), played.bytes());
}

TEST(Fluid, CheckpointsAreCompressedAndStayWithinTheirBudget) {
    constexpr std::size_t budget = 8'000'000;
    const model::DocumentPtr document =
        scene(smokeFluid(R"("resolution": 40)"), R"("duration": 2)");
    sim::SeekableSimulation simulation(document, budget);
    simulation.frameAt(toTicks(1.5));
    const sim::IslandState& live = simulation.instance().state(0);
    EXPECT_LT(static_cast<double>(live.compressedClone().bytes()),
              0.7 * static_cast<double>(live.bytes()));

    simulation.precomputeCheckpoints(toTicks(1), sim::neverInterrupt);
    EXPECT_THAT(simulation.checkpointBytes(),
                testing::AllOf(testing::Gt(budget / 4), testing::Le(budget)));
    const std::int64_t steps = simulation.stepsTaken();
    EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(1.11))), sim::hashOf(frameAt(document, 1.11)));
    EXPECT_LT(simulation.stepsTaken() - steps, 32);
}

TEST(Fluid, ManyTilesGiveTheSameFrameOnAnyNumberOfThreads) {
    const model::DocumentPtr document = sceneFile(sourcePath("assets/examples/plume.ember.json"));
    const std::uint64_t parallel = sim::hashOf(frameAt(document, 0.6));
    const ThreadLimit limit(1);
    EXPECT_EQ(sim::hashOf(frameAt(document, 0.6)), parallel);
}

TEST(Fluid, NoSettingMakesItBlowUp) {
    SeededRandom rng(5);
    const model::DocumentPtr start = scene(
        smokeFluid(R"("resolution": 12, "brightness": 4)") +
        R"(, {"id": "c", "kind": "shape", "collides": true, "extent": [0.4, 0.4, 0.4], "tracks": {"position.x": {"keys": [{"time": 0, "value": -90}, {"time": 0.2, "value": 90}]}}},
             {"id": "v", "kind": "vortex", "strength": 1e6})");
    for (int round = 0; round < 60; ++round) {
        const model::DocumentPtr document = edited(start, [&](model::Document& all) {
            all.modify("f", [&](model::Object& fluid) {
                std::vector<model::PropertyPath> paths =
                    model::propertyPathsOfType(fluid, model::ValueType::Number);
                std::ranges::copy(model::propertyPathsOfType(fluid, model::ValueType::Bool),
                                  std::back_inserter(paths));
                for (const model::PropertyPath& path : paths) {
                    const model::Property& property = path.property();
                    if (path.root().part != model::ObjectPart::Settings ||
                        property.timeExponent == 1 || rng.below(3) == 0)
                        continue;
                    const bool isHigh = rng.below(2) == 0;
                    fluid.setValue(
                        path, property.type == model::ValueType::Bool
                                  ? model::Value(isHigh)
                                  : model::Value(isHigh ? property.maximum : property.minimum));
                }
                fluid.setValue(
                    propertyPathOf(fluid, "extent"),
                    glm::dvec3(rng.pick<double>({0.01, 2, 1e4}), 2, rng.pick<double>({0.01, 2})));
            });
        });
        const sim::Frame frame =
            frameAt(with(document, fmt::format("scene.step_rate={}", round % 2 == 0 ? 2 : 30)),
                    round % 2 == 0 ? 6.2 : 0.41);
        const volumes::Volume& volume = *frame.find("f")->volume;
        for (std::size_t i = 0; i < volume.extinction.size(); ++i)
            ASSERT_TRUE(std::isfinite(volume.extinction[i] + glm::length(volume.velocities[i])) &&
                        volume.heat[i] >= 0 && volume.heat[i] <= 1000)
                << round;
        for (const sim::ParticleLight& light : frame.find("f")->particleLights)
            ASSERT_TRUE(std::isfinite(glm::length(light.position) + light.color.r)) << round;
    }
}

TEST(Fluid, AGridPastTheMemoryLimitIsRefusedWithItsSize) {
    const ScratchDir scratch;
    const std::string path = scratch.write(
        "big.ember.json",
        sceneText(R"({"id": "f", "kind": "fluid", "extent": [4, 2, 2], "resolution": 2000})"));
    const ProcessResult result = runEmberline({"sample", path, "--time", "1"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err,
                testing::AllOf(HasSubstr("/objects/0/resolution"),
                               HasSubstr("2000×1000×1000 cells"), HasSubstr("limit is 8 GiB")));
    EXPECT_THAT(runEmberline({"check", sourcePath("assets/examples/plume.ember.json"), "--set",
                              "fluid.resolution=1000000"})
                    .err,
                HasSubstr("GiB"));
}

TEST(Fluid, AnEffectInstancePlaysItScaled) {
    const model::DocumentPtr document = scene(
        R"({"id": "g", "kind": "group"}, )" + smokeFluid(R"("parent": "g")") +
        R"(, {"id": "i", "kind": "effect", "source": "g", "position": [5, 0, 0], "scale": [2, 2, 2]})");
    const sim::Frame frame = frameAt(document, 0.5);
    EXPECT_TRUE(isNear(glm::dvec3(smokeCentreOf(frame, "i/f")),
                       2.0 * glm::dvec3(smokeCentreOf(frame)) + glm::dvec3(5, 0, 0), 1e-6));
}

} // namespace
} // namespace ember::test
