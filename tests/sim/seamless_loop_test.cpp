#include "sim/seamless_loop.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> seamsOf(const model::DocumentPtr& document, FrameRange frames = {0, 47}) {
    return seamsIn(sim::makeSeamlessLoop(*document, frames).document);
}

/// Everything that a loop has to make periodic, at once.
const char* const fullyAnimatedObjects = R"({"id": "g", "kind": "gravity"},
    {"id": "t", "kind": "turbulence", "octaves": 2}, {"id": "w", "kind": "wind"},
    {"id": "grid", "kind": "wind_grid", "cells": 1}, {"id": "p", "kind": "potential", "pattern": "ripples"},
    {"id": "floor", "kind": "shape", "shape": "plane", "extent": [99, 0, 99], "collides": true},
    {"id": "pop", "kind": "emitter", "trigger_only": true, "marker": "now", "lifetime": 0.3, "spread": 90,
     "bursts": [{"count": 2, "repeats": 2, "interval": 0.1}]},
    {"id": "e", "kind": "emitter", "position": [0, 1, 0], "rate": 7.3, "rate_per_metre": 2, "jitter": 1,
     "lifetime": {"min": 1, "max": 3}, "spread": 60, "trail": "wake", "inherit_velocity": 1,
     "bursts": [{"time": 0.2, "count": 2, "repeats": 0, "interval": 0.7}, {"time": 0.9, "count": 3}],
     "spawns": [{"on": "death", "emitter": "pop"}],
     "tracks": {"position.x": {"after": "ping-pong", "keys": [{"time": 0, "value": -1}, {"time": 0.8, "value": 1}]},
        "rotation.y": {"after": "linear", "keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 1, "value": 200}]},
        "position.z": {"keys": [{"time": 0, "value": 0}], "modifiers": [{"type": "noise"}]}}})";

RC_GTEST_PROP(Loops, AreBitIdenticalOnePeriodLater, (unsigned seed)) {
    SeededRandom rng(seed);
    const double fps = rng.pick(std::vector{23.976, 24.0, 25.0, 29.97, 60.0});
    const auto first = static_cast<std::int64_t>(rng.below(40));
    const FrameRange frames{first, first + 4 + static_cast<std::int64_t>(rng.below(60))};
    const model::DocumentPtr document =
        scene(fullyAnimatedObjects, fmt::format(R"("fps": {}, "step_rate": {}, "seed": {},
            "markers": [{{"time": 1.1, "name": "now"}}])",
                                                fps, 20 + rng.below(30), rng.below(99)));

    sim::SeekableSimulation simulation(sim::makeSeamlessLoop(*document, frames).document);
    const sim::Frame opening = simulation.frameAt(Rate(fps).timeOf(frames.first));
    RC_ASSERT(particlesOf(opening).count() > 5U);
    RC_ASSERT(sim::hashOf(simulation.frameAt(Rate(fps).timeOf(frames.last))) !=
              sim::hashOf(opening));
    RC_ASSERT(sim::hashOf(simulation.frameAt(Rate(fps).timeOf(frames.last + 1))) ==
              sim::hashOf(opening));
}

TEST(Loops, TakeAWholeNumberOfStepsNearTheScenesRate) {
    for (const double fps : {23.976, 24.0, 25.0}) {
        const model::DocumentPtr looped =
            sim::makeSeamlessLoop(*scene("", fmt::format(R"("fps": {})", fps)), {0, 63}).document;
        EXPECT_EQ(looped->stepRate().timeOf(std::llround(64 * 60 / fps)), Rate(fps).timeOf(64));
    }
}

TEST(Loops, KeepTheRateEvenAcrossTheSeam) {
    // 5.2 a second for two seconds is rounded to ten per loop period: one every 0.2 s.
    const model::DocumentPtr looped =
        sim::makeSeamlessLoop(
            *scene(R"({"id": "e", "kind": "emitter", "rate": 5.2, "lifetime": 7})"), {0, 47})
            .document;
    const sim::InstanceBatch instances = particlesAt(looped, 1);
    ASSERT_EQ(instances.count(), 35U);
    for (std::size_t i = 1; i < instances.count(); ++i)
        EXPECT_NEAR(instances.ages[i - 1] - instances.ages[i], 0.2, 1e-5);
}

TEST(Loops, HaveForcesThatDoNotJumpAtTheSeam) {
    for (const char* force :
         {R"("kind": "turbulence", "octaves": 3)", R"("kind": "wind")", R"("kind": "wind_grid")",
          R"("kind": "potential")", R"("kind": "potential", "pattern": "lattice")",
          R"("kind": "potential", "pattern": "ripples")"}) {
        // A strand is drawn through the forces as they are at that instant.
        const model::DocumentPtr looped =
            sim::makeSeamlessLoop(
                *scene(fmt::format(
                    R"({{"id": "f", {}}}, {{"id": "e", "kind": "emitter", "position": [0.3, 0.2, 0.1],
                "bursts": [{{"count": 1}}], "lifetime": 3600, "trail": "strand"}})",
                    force)),
                {0, 49})
                .document;
        const auto tipAt = [&](double seconds) {
            return frameAt(looped, seconds).find("e")->ribbons.value().points.back().position;
        };
        EXPECT_TRUE(isNear(tipAt(50 / 24.0 - 1e-5), tipAt(0), 1e-4)) << force;
        EXPECT_FALSE(isNear(tipAt(0.9), tipAt(0), 1e-3)) << force;
    }
}

TEST(Loops, RepeatOnlyTheBurstsWithinTheLoopPeriod) {
    const model::DocumentPtr looped =
        sim::makeSeamlessLoop(
            *scene(
                R"({"id": "e", "kind": "emitter", "lifetime": 1, "bursts": [{"time": 0, "count": 100},
            {"time": 1.5, "count": 10}, {"time": 3, "count": 1}, {"time": 4.5, "count": 1000}]})"),
            {48, 95})
            .document;
    EXPECT_EQ(particlesAt(looped, 2.2).count(), 10U);
    EXPECT_EQ(particlesAt(looped, 2.7).count(), 0U);
    EXPECT_EQ(particlesAt(looped, 3.2).count(), 1U);
    EXPECT_EQ(particlesAt(looped, 3.7).count(), 11U);
}

TEST(Loops, StartFromNothingAndDieAway) {
    const sim::SeamlessLoop loop = sim::makeSeamlessLoop(*scene(fullyAnimatedObjects), {0, 23});
    for (const std::int64_t frame : {-loop.warmUpFrames, 24 + loop.warmUpFrames}) {
        const sim::Frame shown =
            sim::SeekableSimulation(loop.document).frameAt(Rate(24).timeOf(frame));
        EXPECT_EQ(particlesOf(shown).count() + particlesOf(shown, "pop").count(), 0U) << frame;
    }
}

TEST(Loops, ReportWhatCannotRepeat) {
    EXPECT_THAT(seamsOf(scene(fullyAnimatedObjects)), IsEmpty());
    EXPECT_THAT(seamsOf(scene(R"({"id": "pull", "kind": "gravitation"},
        {"id": "e", "kind": "emitter", "rate": 20, "spread": 180})")),
                ElementsAre(HasSubstr(
                    R"("e" does not repeat, as its bodies pull on one another through "pull")")));
    EXPECT_THAT(seamsOf(scene(R"({"id": "e", "kind": "emitter", "rate": 1, "lifetime": 500})")),
                ElementsAre(HasSubstr("more than 120 s")));

    const model::DocumentPtr thereAndBack =
        scene(R"({"id": "box", "kind": "shape", "tracks": {"position.x":
        {"keys": [{"time": 0, "value": 0}, {"time": 1, "value": 3}, {"time": 2, "value": 0}]}}})");
    EXPECT_THAT(seamsOf(thereAndBack, {0, 47}), IsEmpty());
    EXPECT_THAT(seamsOf(thereAndBack, {0, 23}),
                ElementsAre(HasSubstr(R"(the keys on position.x of "box")")));
}

TEST(Loops, ReportSpeedChanges) {
    const model::DocumentPtr document = scene(
        R"({"id": "e", "kind": "emitter", "bursts": [{"count": 1, "repeats": 0, "interval": 4}]})");
    EXPECT_THAT(
        sim::makeSeamlessLoop(*document, {0, 47}).notes,
        ElementsAre(testing::AllOf(HasSubstr("at 2 times the speed"), HasSubstr("96 frames"))));
    EXPECT_THAT(sim::makeSeamlessLoop(*document, {0, 95}).notes, IsEmpty());
}

} // namespace
} // namespace ember::test
