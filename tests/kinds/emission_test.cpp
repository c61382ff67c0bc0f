#include "tests/support/scenes.h"

namespace ember::test {
namespace {

model::DocumentPtr emitter(const std::string& fields, const std::string& others = {}) {
    return scene(R"({"id": "e", "kind": "emitter", )" + fields + "}" + (others.empty() ? "" : ",") +
                 others);
}

const char* const hundredMetresASecond = R"("tracks": {"position.x": {"keys":
    [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 1, "value": 100}]}})";

TEST(Emission, AFastEmitterLeavesAnEvenStream) {
    const double seconds = 0.5113;
    const sim::InstanceBatch stream = particlesAt(
        emitter(std::string(R"("rate": 1000, "speed": 0, )") + hundredMetresASecond), seconds);
    ASSERT_EQ(stream.count(), 511U);
    for (std::size_t i = 1; i < stream.count(); ++i) {
        EXPECT_NEAR(stream.positions[i].x - stream.positions[i - 1].x, 0.1, 1e-4);
        EXPECT_NEAR(stream.ages[i], seconds - stream.positions[i].x / 100, 1e-6);
    }
}

TEST(Emission, ATeleportLeavesNoStreakAndGivesNoSpeed) {
    // The jump falls inside a step, exactly on a birth.
    const sim::InstanceBatch jumped = particlesAt(
        emitter(R"("rate": 10000, "speed": 0, "inherit_velocity": 1, "tracks": {"position.x":
        {"keys": [{"time": 0, "value": 0, "interpolation": "step"}, {"time": 0.50505, "value": 10}]}})"),
        1);
    ASSERT_EQ(jumped.count(), 10'000U);
    for (std::size_t i = 0; i < jumped.count(); ++i)
        ASSERT_EQ(jumped.positions[i].x, i < 5050 ? 0 : 10) << i;
}

TEST(Emission, ParticlesInheritAFractionOfTheVelocity) {
    const sim::InstanceBatch carried = particlesAt(
        emitter(
            std::string(
                R"("rate": 100, "bursts": [{"time": 0, "count": 1}], "speed": 0, "inherit_velocity": 0.3, )") +
            hundredMetresASecond),
        0.5);
    ASSERT_EQ(carried.count(), 51U);
    for (const glm::vec3& velocity : carried.velocities)
        EXPECT_TRUE(isNear(velocity, {30, 0, 0}, 1e-3));
}

TEST(Emission, TheCountIsTheIntegralOfAKeyedRate) {
    const model::DocumentPtr ramp = emitter(R"("lifetime": 9, "tracks": {"rate": {"keys":
        [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 2, "value": 1000}]}})");
    EXPECT_EQ(particlesAt(ramp, 1).count(), 250U);
    EXPECT_EQ(particlesAt(ramp, 3).count(), 2000U);
}

TEST(Emission, BirthsAndDeathsFallAtTheirExactTimes) {
    const model::DocumentPtr bursts = emitter(
        R"("lifetime": 0.25, "bursts": [{"time": 0, "count": 3}, {"time": 0.505, "count": 7}])");
    const std::map<double, std::size_t> counts{{-1, 0},     {0, 3},     {0.2499, 3}, {0.25, 0},
                                               {0.5049, 0}, {0.505, 7}, {0.7549, 7}, {0.755, 0}};
    for (const auto& [seconds, count] : counts)
        EXPECT_EQ(particlesAt(bursts, seconds).count(), count) << seconds;
}

TEST(Emission, ASphereIsFilledEvenly) {
    const sim::InstanceBatch ball =
        particlesAt(emitter(R"("shape": "sphere", "radius": 2, "bursts": [{"count": 40000}])"), 0);
    const auto fractionWithin = [&](float radius) {
        return static_cast<double>(
                   std::count_if(ball.positions.begin(), ball.positions.end(),
                                 [=](const glm::vec3& at) { return glm::length(at) <= radius; })) /
               40'000;
    };
    EXPECT_NEAR(fractionWithin(1), 1.0 / 8, 0.007);
    EXPECT_EQ(fractionWithin(2.0001F), 1);
}

TEST(Emission, BoxesAndPlanesFillTheirExtentInTheEmittersSpace) {
    const model::DocumentPtr box = emitter(
        R"("shape": "box", "extent": [2, 4, 6], "rotation": [0, 90, 0], "size": 0, "bursts": [{"count": 9000}])");
    EXPECT_TRUE(isNear(frameAt(box, 0).find("e")->bounds().max, {3, 2, 1}, 0.01));
    EXPECT_TRUE(
        isNear(frameAt(with(box, "e.shape=plane"), 0).find("e")->bounds().min, {-3, 0, -1}, 0.01));
}

TEST(Emission, DirectionsFillTheConeEvenly) {
    const sim::InstanceBatch cone = particlesAt(
        emitter(
            R"("direction": [3, 0, 0], "spread": 60, "speed": 2, "bursts": [{"count": 40000}])"),
        0);
    glm::vec3 mean(0);
    for (const glm::vec3& velocity : cone.velocities) {
        ASSERT_NEAR(glm::length(velocity), 2, 1e-5);
        ASSERT_GE(velocity.x, 1 - 1e-5);
        mean += velocity / 40'000.0F;
    }
    EXPECT_TRUE(isNear(mean, {1.5, 0, 0}, 0.02));
}

TEST(Emission, KeyedSettingsChangeOnlyNewParticles) {
    const sim::InstanceBatch two = particlesAt(emitter(R"("rate": 2, "tracks": {
        "size": {"keys": [{"time": 0, "value": 1, "interpolation": "step"}, {"time": 0.5, "value": 3}]},
        "speed": {"keys": [{"time": 0, "value": 5, "interpolation": "step"}, {"time": 0.5, "value": 7}]}})"),
                                               1);
    EXPECT_THAT(two.sizes, testing::ElementsAre(1, 3));
    EXPECT_THAT(two.velocities, testing::ElementsAre(glm::vec3(0, 5, 0), glm::vec3(0, 7, 0)));
}

TEST(SubEmitters, StartWhereAndWhenTheParentDies) {
    const model::DocumentPtr rocket = emitter(
        R"("speed": 10, "lifetime": 0.505, "bursts": [{"count": 2}], "spawns": [{"on": "death", "emitter": "stars", "count": 50}])",
        R"({"id": "stars", "kind": "emitter", "position": [9, 9, 9], "speed": 0, "inherit_velocity": 0.5})");
    const sim::InstanceBatch stars = particlesAt(rocket, 1.005, "stars");
    EXPECT_EQ(std::set(stars.ids.begin(), stars.ids.end()).size(), 100U);
    for (std::size_t i = 0; i < stars.count(); ++i) {
        EXPECT_TRUE(isNear(stars.positions[i], {0, 5.05 + 2.5, 0}, 1e-4));
        EXPECT_NEAR(stars.ages[i], 0.5, 1e-6);
    }
}

TEST(SubEmitters, ARunawayStopsAtTheParticleLimitWithAWarning) {
    const model::DocumentPtr runaway = emitter(
        R"("max_particles": 5000, "bursts": [{"count": 1}], "spawns": [{"on": "birth", "emitter": "e", "count": 10}])");
    const sim::Frame frame = frameAt(runaway, 0.1);
    EXPECT_EQ(particlesOf(frame).count(), 5000U);
    EXPECT_THAT(frame.find("e")->warnings, testing::Contains(testing::HasSubstr("limit of 5000")));
    EXPECT_THAT(frameAt(with(runaway, "e.spawns.0.count=1"), 0).find("e")->warnings,
                testing::Contains(testing::HasSubstr("chain of more than 8")));
}

} // namespace
} // namespace ember::test
