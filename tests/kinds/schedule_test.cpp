#include "tests/support/scenes.h"

namespace ember::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

/// An emitter of still particles that runs along X at 3 m/s for two seconds.
model::DocumentPtr traveller(const std::vector<std::string>& assignments) {
    return withAll(
        scene(R"({"id": "e", "kind": "emitter", "speed": 0, "lifetime": 99, "tracks": {"position.x":
        {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 2, "value": 6}]}}})"),
        assignments);
}

TEST(Schedule, RateOverDistanceSpacesParticlesEvenlyAndEmitsNoneAtRest) {
    const sim::InstanceBatch emitted = particlesAt(traveller({"e.rate_per_metre=10"}), 5);
    ASSERT_EQ(emitted.count(), 60U);
    for (int i = 0; i < 60; ++i)
        EXPECT_NEAR(emitted.positions[i].x, 0.05 + 0.1 * i, 1e-4);
}

TEST(Schedule, BurstsRepeatAGivenNumberOfTimesOrForEver) {
    const model::DocumentPtr thrice =
        traveller({R"(e.bursts=[{"time": 1, "count": 1, "repeats": 3, "interval": 0.25}])"});
    EXPECT_THAT(particlesAt(thrice, 9).ages, ElementsAre(8, 7.75, 7.5));
    EXPECT_EQ(particlesAt(with(thrice, "e.bursts.0.repeats=0"), 9).count(), 33U);
}

TEST(Schedule, JitterVariesTheGapsAndKeepsTheCount) {
    const sim::InstanceBatch instances = particlesAt(traveller({"e.rate=500", "e.jitter=1"}), 2);
    ASSERT_EQ(instances.count(), 1000U);

    // Each particle is born anywhere in its own interval, so an eighth of the gaps are under half.
    EXPECT_NEAR(meanOver(instances,
                         [&](std::size_t i) {
                             return i > 0 && instances.ages[i - 1] - instances.ages[i] < 0.001;
                         }),
                0.125, 0.03);
}

TEST(Schedule, PrewarmStartsTheSceneWithTheEffectUnderWay) {
    const sim::InstanceBatch instances =
        particlesAt(traveller({"e.rate=2", "e.pre_roll=1.5", "e.speed=1"}), 0);
    ASSERT_THAT(instances.ages, ElementsAre(1.25, 0.75, 0.25));
    EXPECT_NEAR(instances.positions[0].y, 1.25, 1e-5);
}

TEST(Schedule, MaxParticlesHoldsWithoutAWarningAndDeathsFreeCapacity) {
    const model::DocumentPtr capped = traveller({"e.rate=1000", "e.cap=30", "e.lifetime=0.5"});
    EXPECT_EQ(particlesAt(capped, 0.4).count(), 30U);
    EXPECT_EQ(particlesAt(capped, 1.3).count(), 30U);
    EXPECT_EQ(warningsAt(capped, 1.3), "");
}

TEST(Schedule, ATriggerOnlyEmitterPlaysItsBurstsAtEachMarker) {
    const model::DocumentPtr waiting = traveller(
        {"e.rate=100", "e.trigger_only=true", "e.marker=Hit",
         R"(e.bursts=[{"count": 1}, {"time": 0.5, "count": 1}])",
         R"(scene.markers=[{"time": 1, "name": "Hit"}, {"time": 2, "name": "Miss"}, {"time": 3, "name": "Hit"}])"});
    EXPECT_EQ(particlesAt(waiting, 0.99).count(), 0U);
    EXPECT_THAT(particlesAt(waiting, 4).ages, ElementsAre(3, 2.5, 1, 0.5));

    sim::SeekableSimulation simulation(waiting);
    simulation.frameAt(toTicks(4));
    simulation.setDocument(with(waiting, "scene.markers.0.time=0.25"));
    EXPECT_EQ(particlesOf(simulation.frameAt(toTicks(4))).ages[0], 3.75);
}

TEST(Space, LocalParticlesGoWithTheEmitterAndStillFallDown) {
    const model::DocumentPtr carried = traveller({R"(e.bursts=[{"count": 1}])", "e.space=local"});
    EXPECT_TRUE(isNear(particlesAt(carried, 1).positions[0], {3, 0, 0}, 1e-5));
    EXPECT_EQ(particlesAt(with(carried, "e.space=world"), 1).positions[0], glm::vec3(0));

    const model::DocumentPtr tilted =
        scene(R"({"id": "g", "kind": "gravity", "acceleration": [0, -2, 0]},
        {"id": "e", "kind": "emitter", "rotation": [0, 0, 90], "space": "local", "bursts": [{"count": 1}]})");
    EXPECT_TRUE(isNear(particlesAt(tilted, 1).positions[0], {-1, -1, 0}, 1e-5));
}

/// A red rocket at 10 m/s, whose trail of embers each end in two sparks.
model::DocumentPtr nestedRocket() {
    return scene(
        R"({"id": "e", "kind": "emitter", "speed": 10, "color": [1, 0, 0, 1], "bursts": [{"count": 1}],
         "spawns": [{"on": "flight", "emitter": "ember", "count": 4}]},
        {"id": "ember", "kind": "emitter", "speed": 0, "lifetime": 0.5, "inherit_velocity": 0.2, "inherit_color": true,
         "spawns": [{"emitter": "spark", "count": 2}]},
        {"id": "spark", "kind": "emitter", "speed": 1, "spread": 180, "inherit_color": true},
        {"id": "other", "kind": "emitter", "rate": 50, "spread": 180})");
}

TEST(SubEmitters, NestAlongAFlightAndInheritVelocityAndColour) {
    const sim::Frame frame = frameAt(nestedRocket(), 0.75);
    const sim::InstanceBatch& embers = particlesOf(frame, "ember");
    ASSERT_THAT(embers.ages, ElementsAre(FloatNear(0.375F, 1e-6F), FloatNear(0.125F, 1e-6F)));
    EXPECT_TRUE(isNear(embers.positions[0], {0, 3.75 + 2 * 0.375, 0}, 1e-4));

    const sim::InstanceBatch& sparks = particlesOf(frame, "spark");
    ASSERT_EQ(sparks.count(), 2U);
    EXPECT_NEAR(glm::distance(sparks.positions[0], {0, 1.25 + 1, 0}), 0.125, 1e-4);
    EXPECT_TRUE(isNear(sparks.colors[0], {1, 0, 0, 1}, 1e-5));
}

TEST(Independence, AnEditLeavesAllThatDoNotDependOnItBitIdentical) {
    const model::DocumentPtr document = nestedRocket();
    const sim::Frame before = frameAt(document, 1.9);
    for (const char* edit : {"ember.seed=4", "ember.speed=3", "ember.spawns.0.count=5",
                             "ember.pre_roll=2.5", "ember.integrator=rk4", "ember.cap=1"}) {
        const sim::Frame after = frameAt(with(document, edit), 1.9);
        for (const char* id : {"e", "other"})
            EXPECT_EQ(sim::hashOf(*after.find(id)), sim::hashOf(*before.find(id))) << edit;
    }
    EXPECT_NE(particlesAt(with(document, "other.seed=1"), 1.9, "other").positions,
              particlesOf(before, "other").positions);
}

TEST(Independence, AColourIsSimulatedAgainOnlyIfSomethingInheritsIt) {
    const auto stepsAfterRecolouring = [](const model::DocumentPtr& document,
                                          const std::string& edit) {
        sim::SeekableSimulation simulation(document);
        simulation.frameAt(toTicks(1));
        const std::int64_t before = simulation.stepsTaken();
        simulation.setDocument(with(document, edit));
        EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(1))),
                  sim::hashOf(frameAt(with(document, edit), 1)))
            << edit;
        return simulation.stepsTaken() - before;
    };
    const model::DocumentPtr uninherited = with(nestedRocket(), "ember.inherit_color=false");
    for (const std::string edit :
         {"color=[0,0,1,1]", "color_over_life=[[0,[1,1,1,1]],[1,[0,1,0,1]]]"}) {
        EXPECT_GT(stepsAfterRecolouring(nestedRocket(), "e." + edit), 0);
        EXPECT_EQ(stepsAfterRecolouring(nestedRocket(), "spark." + edit), 0);
        EXPECT_EQ(stepsAfterRecolouring(uninherited, "e." + edit), 0);
    }
}

} // namespace
} // namespace ember::test
