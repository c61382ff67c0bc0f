#include "io/scene/scene_json.h"
#include "sim/instance.h"
#include "sim/seamless_loop.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// Its particles stay where they are born.
model::DocumentPtr stillEmitter(const std::string& more = {}) {
    return scene(R"({"id": "e", "kind": "emitter", "rate": 100, "speed": 0, "lifetime": 9)" + more +
                 "}");
}

TEST(Instance, GivesTheFramesOfASeekableSimulationInAnyOrder) {
    const model::DocumentPtr document = sceneFile(sourcePath("assets/presets/campfire.ember.json"));
    sim::Instance instance(sim::compile(document));
    for (const double seconds : {0.0, 0.33, 1.7, 0.5})
        EXPECT_EQ(sim::hashOf(*instance.frameAt(toTicks(seconds))),
                  sim::hashOf(frameAt(document, seconds)));
}

TEST(Instance, ASeedActsAsTheScenesSeedDoesWhileTheCompiledSceneIsShared) {
    const model::DocumentPtr document = stillEmitter(R"(, "shape": "sphere")");
    const sim::CompiledScenePtr compiled = sim::compile(document);
    const std::uint64_t seeded = sim::hashOf(*sim::Instance(compiled, 7).frameAt(ticksPerSecond));
    EXPECT_EQ(seeded, sim::hashOf(frameAt(with(document, "scene.seed=7"), 1)));
    EXPECT_NE(seeded, sim::hashOf(*sim::Instance(compiled).frameAt(ticksPerSecond)));
}

TEST(Instance, AMovingRootLeavesAnEvenTrailOfWorldSpaceParticles) {
    constexpr double metresPerSecond = 3;
    for (const int hostRate : {24, 60, 144}) {
        sim::Instance instance(sim::compile(stillEmitter()));
        for (int frame = 0; frame <= hostRate; ++frame) {
            instance.setInputs(
                {.root = {.translation = {metresPerSecond * frame / hostRate, 0, 0}}});
            instance.advanceTo(Rate(hostRate).timeOf(frame));
        }
        sim::Frame frame;
        instance.writeFrame(frame);
        const sim::InstanceBatch& particles = particlesOf(frame);
        ASSERT_EQ(particles.count(), 100U);
        for (std::size_t i = 0; i < particles.count(); ++i)
            EXPECT_NEAR(particles.positions[i].x, metresPerSecond * (1 - particles.ages[i]), 1e-4)
                << hostRate;
    }
}

TEST(Instance, InputsThatChangeWithinAStepActAtTheirOwnTimes) {
    // Four advances fill one step. The root moves only in the last, and emits in all but the
    // second.
    sim::Instance instance(sim::compile(with(stillEmitter(), "e.rate=2400")));
    for (int advance = 0; advance <= 4; ++advance) {
        instance.setInputs({{{advance == 4 ? 10 : 0, 0, 0}}, advance != 2});
        instance.advanceTo(Rate(240).timeOf(advance));
    }
    sim::Frame frame;
    instance.writeFrame(frame);
    const sim::InstanceBatch& particles = particlesOf(frame);
    ASSERT_EQ(particles.count(), 30U);
    for (std::size_t i = 0; i < particles.count(); ++i)
        EXPECT_NEAR(particles.positions[i].x, std::max(0.0, 10 * (1 - 240.0 * particles.ages[i])),
                    1e-3);
}

TEST(Instance, AfterStandingStillItMovesOnlyDuringTheAdvanceWithNewInputs) {
    sim::Instance instance(sim::compile(with(stillEmitter(), "e.rate=600")));
    instance.setInputs({.root = {.translation = {1, 0, 0}}});
    for (int frame = 0; frame <= 60; ++frame)
        instance.playTo(Rate(60).timeOf(frame));
    instance.setInputs({.root = {.translation = {7, 0, 0}}});
    for (int frame = 61; frame <= 90; ++frame)
        instance.playTo(Rate(60).timeOf(frame));

    sim::Frame frame;
    instance.writeFrame(frame);
    const sim::InstanceBatch& particles = particlesOf(frame);
    ASSERT_EQ(particles.count(), 900U);
    for (std::size_t i = 0; i < particles.count(); ++i)
        EXPECT_NEAR(particles.positions[i].x,
                    1 + 6 * std::clamp((0.5 - particles.ages[i]) * 60, 0.0, 1.0), 1e-3);
}

TEST(Instance, AFrameBetweenStepsLeavesNoOldForcesForTheStep) {
    // The field turns with the root, which turns after the frame and within the same step.
    const auto hashAfter = [](bool writesBetween) {
        sim::Instance instance(sim::compile(scene(
            R"({"id": "w", "kind": "wind", "velocity": [9, 0, 0]}, {"id": "e", "kind": "emitter", "bursts": [{"count": 5}]})")));
        instance.setInputs({});
        instance.playTo(Rate(240).timeOf(41));
        sim::Frame frame;
        if (writesBetween)
            instance.writeFrame(frame);
        instance.setInputs({.root = {.rotation = geometry::fromEulerDegrees({0, 90, 0})}});
        instance.playTo(Rate(240).timeOf(44));
        instance.writeFrame(frame);
        return sim::hashOf(frame);
    };
    EXPECT_EQ(hashAfter(true), hashAfter(false));
}

TEST(Instance, InputsInAnAdvanceOfNoLengthLeaveThePastAlone) {
    // Three quarters of a step have passed, with the root still or moving.
    for (const double metresPerAdvance : {0.0, 1.0}) {
        sim::Instance instance(sim::compile(with(stillEmitter(), "e.rate=2400")));
        for (int advance = 0; advance <= 3; ++advance) {
            instance.setInputs({.root = {.translation = {advance * metresPerAdvance, 0, 0}}});
            instance.playTo(Rate(240).timeOf(advance));
        }
        for (const double x : {50, 60}) {
            instance.setInputs({.root = {.translation = {x, 0, 0}}, .emitting = false});
            EXPECT_EQ(instance.frameAt(instance.time())->find("e")->pose.position().x, x);
        }

        const sim::Frame frame = instance.frameAt(Rate(240).timeOf(4)).value();
        const sim::InstanceBatch& particles = particlesOf(frame);
        ASSERT_EQ(particles.count(), 30U);
        for (std::size_t i = 0; i < particles.count(); ++i)
            EXPECT_NEAR(particles.positions[i].x,
                        metresPerAdvance * (4 - 240.0 * particles.ages[i]), 1e-3);
    }
}

TEST(Instance, AnInterruptedAdvanceResumesWithTheSameResult) {
    const auto hashAfter = [](int stepsBeforeInterrupt) {
        sim::Instance instance(sim::compile(stillEmitter()));
        instance.setInputs({});
        instance.advanceTo(0);
        instance.setInputs({.root = {.translation = {5, 0, 0}}});
        instance.advanceTo(ticksPerSecond, [&] { return stepsBeforeInterrupt-- == 0; });
        return sim::hashOf(*instance.frameAt(ticksPerSecond));
    };
    EXPECT_EQ(hashAfter(20), hashAfter(1000));
}

TEST(Instance, TheRootTransformsObjectsWithoutAParentOnce) {
    sim::Instance instance(
        sim::compile(scene(R"({"id": "a", "kind": "group", "position": [1, 0, 0]},
        {"id": "b", "kind": "group", "parent": "a", "position": [1, 0, 0]})")));
    instance.setInputs(
        {.root = {{0, 5, 0}, geometry::fromEulerDegrees({0, 90, 0}), glm::dvec3(2)}});
    EXPECT_TRUE(isNear(instance.frameAt(0)->find("b")->pose.position(), {0, 5, -4}, 1e-12));
}

TEST(Instance, StopsAndResumesEmittingAndKeepsItsParticles) {
    sim::Instance instance(
        sim::compile(stillEmitter(R"(, "bursts": [{"time": 1.5, "count": 500}])")));
    EXPECT_EQ(particlesOf(*instance.frameAt(toTicks(1))).count(), 100U);
    instance.setInputs({.emitting = false});
    EXPECT_EQ(particlesOf(*instance.frameAt(toTicks(2))).count(), 100U);
    instance.setInputs({.emitting = true});
    EXPECT_EQ(particlesOf(*instance.frameAt(toTicks(3))).count(), 200U);
}

TEST(Instance, WritingIntoAUsedFrameLeavesNothingOfTheOldOne) {
    sim::Frame frame =
        frameAt(scene(R"({"id": "a", "kind": "shape"}, {"id": "b", "kind": "light"})"), 0);
    sim::Instance instance(sim::compile(stillEmitter()));
    instance.advanceTo(ticksPerSecond);
    instance.writeFrame(frame);
    EXPECT_EQ(sim::hashOf(frame), sim::hashOf(frameAt(stillEmitter(), 1)));
}

TEST(DocumentMode, OnlyASavedDocumentCanBeWritten) {
    const model::DocumentPtr saved = scene(R"({"id": "s", "kind": "script"})");
    sim::Frame frame;
    const model::DocumentPtr posed = sim::Instance(sim::compile(saved)).writeFrame(frame);
    const model::DocumentPtr looped = sim::makeSeamlessLoop(*saved, {0, 9}).document;
    EXPECT_EQ(saved->mode(), model::Document::Mode::Saved);
    EXPECT_EQ(posed->mode(), model::Document::Mode::Posed);
    EXPECT_EQ(looped->mode(), model::Document::Mode::Looped);
    EXPECT_THROW(io::writeScene(*posed, "/"), std::logic_error);
    EXPECT_THROW(io::writeScene(*looped, "/"), std::logic_error);
}

} // namespace
} // namespace ember::test
