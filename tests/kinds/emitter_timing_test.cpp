#include "sim/seamless_loop.h"
#include "sim/seekable_simulation.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

/// When the emitter's particles were born, in order. They must all be alive still.
std::vector<double> birthTimesBy(const model::DocumentPtr& document, double seconds) {
    std::vector<double> times;
    for (const float age : particlesAt(document, seconds).ages)
        times.push_back(seconds - age);
    std::ranges::sort(times);
    return times;
}

model::DocumentPtr longLivedEmitter(const std::string& fields, const std::string& settings = {}) {
    return scene(R"({"id": "e", "kind": "emitter", "lifetime": 50, )" + fields + "}", settings);
}

auto areTimes(const std::vector<double>& expected) {
    return Pointwise(DoubleNear(1e-5), expected);
}

TEST(EmitterTiming, RateRunsFromStartForDuration) {
    EXPECT_THAT(birthTimesBy(longLivedEmitter(R"("rate": 4, "start": 1.01, "duration": 0.8)"), 5),
                areTimes({1.135, 1.385, 1.635}));
}

TEST(EmitterTiming, BurstsCountFromStartAndStopAtDuration) {
    EXPECT_THAT(
        birthTimesBy(
            longLivedEmitter(
                R"("start": 1, "duration": 1.5, "bursts": [{"count": 1, "repeats": 0, "interval": 0.5}, {"time": 0.2, "count": 1}, {"time": 3}])"),
            9),
        areTimes({1, 1.2, 1.5, 2}));
}

TEST(EmitterTiming, OnlyAnEmitterThatStartsWithTheSceneIsPrewarmed) {
    EXPECT_EQ(
        particlesAt(longLivedEmitter(R"("rate": 10, "pre_roll": 2, "duration": 1)"), 4).count(),
        30U);
    EXPECT_EQ(particlesAt(longLivedEmitter(R"("rate": 10, "pre_roll": 2, "start": 1)"), 2).count(),
              10U);
}

TEST(EmitterTiming, SkippingAheadGivesWhatPlayingDoes) {
    const model::DocumentPtr document = scene(
        R"({"id": "e", "kind": "emitter", "rate": 33, "lifetime": 0.5, "spread": 50, "start": 3.21, "duration": 6.6})");
    sim::SeekableSimulation played(document);
    for (int frame = 0; frame < 240; ++frame)
        played.advanceTo(Rate(24).timeOf(frame));

    EXPECT_GT(particlesAt(document, 10).count(), 5U);
    EXPECT_EQ(sim::hashOf(played.frameAt(toTicks(10))), sim::hashOf(frameAt(document, 10)));
}

TEST(EmitterTiming, StartDelaysASubEmitter) {
    const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "emitter", "lifetime": 9, "trigger_only": true, "start": 0.25},
        {"id": "p", "kind": "emitter", "lifetime": 1, "bursts": [{"count": 1}], "spawns": [{"emitter": "e", "count": 2}]})");

    EXPECT_THAT(birthTimesBy(document, 3), areTimes({1.25, 1.25}));
    EXPECT_THAT(birthTimesBy(with(document, R"(e.bursts=[{"time": 0.5, "count": 1}])"), 3),
                areTimes({1.75}));
}

TEST(EmitterTiming, AKeyedBurstCountIsReadAtEachBurst) {
    const model::DocumentPtr document = longLivedEmitter(
        R"("bursts": [{"repeats": 3}], "drivers": {"bursts.0.count": "3 - time"})");
    const Buffer<std::uint64_t> ids = particlesAt(document, 3).ids;

    EXPECT_THAT(birthTimesBy(document, 3), areTimes({0, 0, 0, 1, 1, 2}));
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), ids.size());
}

TEST(EmitterTiming, AMarkerPatternChoosesTheMarkers) {
    const auto firings = [](const std::string& pattern) {
        return birthTimesBy(
            longLivedEmitter(
                fmt::format(R"("trigger_only": true, "marker": "{}", "bursts": [{{"count": 1}}])",
                            pattern),
                R"("markers": [{"time": 1, "name": "Beat 1"}, {"time": 2, "name": "Hit"}, {"time": 3, "name": "Beat 12"}, {"time": 4}])"),
            5);
    };

    EXPECT_THAT(firings("*"), areTimes({1, 2, 3, 4}));
    EXPECT_THAT(firings("Beat *"), areTimes({1, 3}));
    EXPECT_THAT(firings("B*t*2"), areTimes({3}));
    EXPECT_THAT(firings("Beat 1"), areTimes({1}));
}

TEST(EmitterTiming, ALoopRepeatsTheBar) {
    const model::DocumentPtr document = scene(
        R"({"id": "e", "kind": "emitter", "lifetime": 0.7, "rate": 10, "start": 1.2, "duration": 0.5, "bursts": [{"count": 3, "repeats": 0, "interval": 0.3}]})");
    const model::DocumentPtr looped = sim::makeSeamlessLoop(*document, {0, 47}).document;

    EXPECT_THAT((std::vector{particlesAt(looped, 1).count(), particlesAt(looped, 1.8).count()}),
                ElementsAre(0, 5 + 6));
    EXPECT_EQ(particlesAt(looped, 0).count(), particlesAt(document, 2).count());
    EXPECT_EQ(sim::hashOf(frameAt(looped, 0)), sim::hashOf(frameAt(looped, 2)));
}

} // namespace

} // namespace ember::test
