#include "model/key_edits.h"
#include "tests/support/scenes.h"
#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

/// Two islands: `e` is parented to a keyed sphere and collides with the floor, and `ghost` passes
/// through the floor.
model::DocumentPtr twoEmitters() {
    return scene(R"({"id": "cam", "kind": "camera"}, {"id": "g", "kind": "gravity"},
        {"id": "floor", "kind": "shape", "shape": "plane", "collides": true},
        {"id": "ball", "kind": "shape", "shape": "sphere", "tracks": {"position.x": {"keys": [
            {"time": 0, "value": 0}, {"time": 2, "value": 1}, {"time": 4, "value": 3},
            {"time": 6, "value": 4}, {"time": 8, "value": 6}]}}},
        {"id": "e", "kind": "emitter", "parent": "ball", "rate": 50, "lifetime": 20},
        {"id": "ghost", "kind": "emitter", "rate": 50, "lifetime": 20, "collision": "none"})");
}

/// The steps needed to show second 10 again after an edit, having played up to it.
std::int64_t stepsAfter(const model::DocumentPtr& before, const model::DocumentPtr& after) {
    sim::SeekableSimulation simulation(before);
    for (int frame = 0; frame <= 240; ++frame)
        simulation.frameAt(Rate(24).timeOf(frame));
    const std::int64_t played = simulation.stepsTaken();
    simulation.setDocument(after);
    EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(10))), sim::hashOf(frameAt(after, 10)));
    return simulation.stepsTaken() - played;
}

constexpr std::int64_t stepsInTenSeconds = 601;

TEST(Invalidation, UnrelatedEditsDropNoCheckpoints) {
    const model::DocumentPtr document = twoEmitters();
    for (const char* assignment : {"e.color=[1,0,0,1]", "e.size=3", "e.sprite=disc", "e.name=x",
                                   "e.visible=false", "cam.position.x=4", "floor.color.r=0",
                                   "ball.radius=2", "scene.fps=30", "scene.duration=99"})
        EXPECT_EQ(stepsAfter(document, with(document, assignment)), 0) << assignment;
    EXPECT_EQ(stepsAfter(document, edited(document,
                                          [](model::Document& copy) {
                                              model::reorderObjects(copy, {"g"}, {});
                                          })),
              0);
}

TEST(Invalidation, AnEditInvalidatesOnlyTheIslandsThatDependOnIt) {
    const model::DocumentPtr document = twoEmitters();
    for (const char* assignment :
         {"e.rate=9", "ball.position.y=1", "floor.restitution=0.1", "floor.collides=false"})
        EXPECT_EQ(stepsAfter(document, with(document, assignment)), stepsInTenSeconds)
            << assignment;
    for (const char* assignment : {"g.acceleration.y=-1", "scene.seed=3"})
        EXPECT_EQ(stepsAfter(document, with(document, assignment)), 2 * stepsInTenSeconds)
            << assignment;
}

TEST(Invalidation, ALateKeyKeepsTheEarlyCheckpoints) {
    // The key at 8 s shapes the tangent at 6 s, and so the curve from 4 s.
    const model::DocumentPtr document = twoEmitters();
    const model::DocumentPtr after = edited(document, [](model::Document& copy) {
        copy.modify("ball", [](model::Object& ball) {
            model::setKey(ball, propertyPathOf(ball, "position.x"), toTicks(8), 9.0);
        });
    });
    EXPECT_THAT(stepsAfter(document, after), testing::AllOf(testing::Ge(360), testing::Le(372)));
}

TEST(Invalidation, EditingOneEmitterNeverChangesAnothersRandomValues) {
    const model::DocumentPtr document = with(twoEmitters(), "ghost.spread=90");
    const model::DocumentPtr fewer =
        edited(document, [](model::Document& copy) { model::removeObjects(copy, {"ball"}); });
    EXPECT_EQ(sim::hashOf(*frameAt(fewer, 1).find("ghost")),
              sim::hashOf(*frameAt(document, 1).find("ghost")));
}

TEST(Checkpoints, StayWithinTheBudgetAndCloseToThePlayhead) {
    constexpr std::size_t budget = 200'000;
    sim::SeekableSimulation simulation(
        scene(R"({"id": "e", "kind": "flock", "count": 30})", R"("duration": 120)"), budget);
    for (int frame = 0; frame <= 24 * 120; ++frame) {
        simulation.frameAt(Rate(24).timeOf(frame));
        ASSERT_LE(simulation.checkpointBytes(), budget);
    }

    const auto stepsToReach = [&](double seconds) {
        const std::int64_t before = simulation.stepsTaken();
        simulation.frameAt(toTicks(seconds));
        return simulation.stepsTaken() - before;
    };
    EXPECT_LE(stepsToReach(119.5), 16);
    EXPECT_LE(stepsToReach(60), 10 * 60);
}

TEST(Checkpoints, ArePrecomputedNearThePlayheadAndThenEverywhere) {
    const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "flock", "count": 9})", R"("duration": 60)");
    sim::SeekableSimulation simulation(document);
    simulation.frameAt(toTicks(20));
    simulation.precomputeCheckpoints(toTicks(20), [&] { return simulation.stepsTaken() > 1500; });
    EXPECT_EQ(simulation.stepsTaken(), 1501);
    simulation.precomputeCheckpoints(toTicks(20), [] { return false; });
    for (const auto& [seconds, maxSteps] :
         {std::pair(24.95, 15), {15.01, 15}, {19.3, 15}, {59.9, 600}, {3.0, 600}}) {
        const std::int64_t before = simulation.stepsTaken();
        EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(seconds))),
                  sim::hashOf(frameAt(document, seconds)));
        EXPECT_LE(simulation.stepsTaken() - before, maxSteps) << seconds;
    }
}

TEST(FastForward, StepsOnlyLiveParticlesAndMatchesSequentialPlayback) {
    const model::DocumentPtr steady =
        withAll(twoEmitters(),
                {"ghost.lifetime=1", "e.lifetime.min=0.5", "e.lifetime.max=1", "e.rate=47.3"});
    const auto keyed = [&](const std::string& path, double late) {
        return edited(steady, [&](model::Document& copy) {
            copy.modify("e", [&](model::Object& emitter) {
                model::setKey(emitter, propertyPathOf(emitter, path), 0, 1.0);
                model::setKey(emitter, propertyPathOf(emitter, path), toTicks(30), late);
            });
        });
    };
    const std::vector<std::pair<model::DocumentPtr, bool>> cases{
        {steady, true},
        {keyed("rate", 90), true},
        {withAll(steady, {"e.pre_roll=2", "e.trail=wake", "e.collision=stick"}), true},
        {with(steady, R"(e.bursts=[{"count": 5, "repeats": 99, "interval": 0.37}])"), true},
        {with(steady, "e.cap=20"), false},
        {with(steady, "e.rate_per_metre=5"), false},
        {keyed("lifetime.max", 5), false}};
    for (std::size_t i = 0; i < cases.size(); ++i) {
        sim::SeekableSimulation played(cases[i].first);
        for (int frame = 0; frame < 20 * 24; ++frame)
            played.frameAt(Rate(24).timeOf(frame));
        sim::SeekableSimulation sought(cases[i].first);
        EXPECT_EQ(sim::hashOf(sought.frameAt(toTicks(20.01))),
                  sim::hashOf(played.frameAt(toTicks(20.01))))
            << i;
        EXPECT_EQ(sought.stepsTaken() < 130, cases[i].second) << i;
    }
}

RC_GTEST_PROP(FastForward, WarnsOfTheParticleLimitAsPlaybackDoes, ()) {
    const auto tenths = [](int below) {
        return *rc::gen::resize(100, rc::gen::inRange(1, below)) / 10.0;
    };
    const model::DocumentPtr document = scene(fmt::format(
        R"({{"id": "e", "kind": "emitter", "max_particles": 20, "lifetime": {}, "rate": {}, "duration": {},
            "bursts": [{{"time": {}, "count": {}}}]}})",
        tenths(12), tenths(300), tenths(40), tenths(30), std::lround(tenths(200))));
    sim::SeekableSimulation played(document);
    for (int frame = 0; frame < 8 * 4; ++frame)
        played.advanceTo(Rate(4).timeOf(frame));
    sim::SeekableSimulation sought(document);
    sought.advanceTo(toTicks(tenths(50)));
    RC_ASSERT(sim::collectFrameWarnings(sought.frameAt(toTicks(8))) ==
              sim::collectFrameWarnings(played.frameAt(toTicks(8))));
}

TEST(FastForward, SimulatesOnlyAroundTheTimeWhenTheLimitMightBeReached) {
    // The rate keeps 10 alive, so a burst of 30 exceeds the limit, and one of 18 only comes close.
    for (const int burst : {18, 30}) {
        const model::DocumentPtr document = scene(fmt::format(
            R"({{"id": "e", "kind": "emitter", "rate": 10, "lifetime": 1, "max_particles": 30,
            "bursts": [{{"time": 50, "count": {}}}]}})",
            burst));
        sim::SeekableSimulation sought(document);
        const sim::Frame frame = sought.frameAt(toTicks(100));
        EXPECT_EQ(frame.find("e")->warnings.size(), burst == 30 ? 1U : 0U);
        EXPECT_LT(sought.stepsTaken(), 600);

        sim::SeekableSimulation played(document);
        for (int half = 0; half < 200; ++half)
            played.advanceTo(Rate(2).timeOf(half));
        EXPECT_EQ(sim::hashOf(frame), sim::hashOf(played.frameAt(toTicks(100))));
    }
}

TEST(FastForward, LostParticlesAreReportedUntilTheyWouldHaveDied) {
    // They are born out of range, from 1/60 s to 29/60 s.
    for (const char* integrator : {"leapfrog", "rk4"}) {
        const model::DocumentPtr document =
            scene(fmt::format(R"({{"id": "far", "kind": "group", "scale": [1e4, 1, 1]}},
        {{"id": "e", "kind": "emitter", "parent": "far", "position": [1e6, 0, 0], "rate": 30, "duration": 0.5, "lifetime": 1, "integrator": "{}"}})",
                              integrator));
        sim::SeekableSimulation played(document);
        for (int quarter = 1; quarter < 16; ++quarter) {
            const Ticks time = Rate(4).timeOf(quarter);
            const std::vector<std::string> warnings = played.frameAt(time).find("e")->warnings;
            EXPECT_EQ(warnings.size(), quarter < 6 ? 1U : 0U) << integrator << quarter;
            EXPECT_EQ(sim::SeekableSimulation(document).frameAt(time).find("e")->warnings,
                      warnings);
        }
    }
}

TEST(SeekableSimulation, AnInterruptedSeekKeepsItsProgress) {
    sim::SeekableSimulation simulation(twoEmitters());
    EXPECT_FALSE(simulation.frameAt(toTicks(10), [&] { return simulation.stepsTaken() == 700; }));
    EXPECT_EQ(sim::hashOf(simulation.frameAt(toTicks(10))),
              sim::hashOf(frameAt(twoEmitters(), 10)));
    EXPECT_EQ(simulation.stepsTaken(), 2 * stepsInTenSeconds);
}

TEST(Pose, ComposesDownTheHierarchy) {
    const sim::Frame frame = frameAt(
        scene(
            R"({"id": "child", "kind": "group", "parent": "root", "position": [1, 0, 0], "scale": [1, -3, 1]},
        {"id": "root", "kind": "group", "position": [0, 5, 0], "scale": [2, 2, 2],
         "tracks": {"rotation.y": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 4, "value": 360}]}}})"),
        1);
    const sim::Pose& pose = frame.find("child")->pose;
    EXPECT_TRUE(isNear(pose.position(), {0, 5, -2}, 1e-9));
    EXPECT_TRUE(isNear(pose.scale(), {2, -6, 2}, 1e-9));
    EXPECT_TRUE(isNear(geometry::toComponents(pose.orientation),
                       {0, std::sqrt(0.5), 0, std::sqrt(0.5)}, 1e-9));
}

} // namespace
} // namespace ember::test
