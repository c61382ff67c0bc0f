#include "sim/frame_pool.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

/// What a scene works out once, and what a frame keeps, must not change any result.
namespace ember::test {
namespace {

/// A track that holds `value`, which stops the property being treated as constant.
std::string heldTrack(const std::string& path, double value) {
    return fmt::format(R"("tracks": {{"{}": {{"keys": [{{"time": 0, "value": {}}}]}}}})", path,
                       value);
}

void expectSameMotion(const sim::InstanceBatch& actual, const sim::InstanceBatch& expected) {
    ASSERT_GT(expected.count(), 0U);
    EXPECT_EQ(actual.ids, expected.ids);
    EXPECT_EQ(actual.positions, expected.positions);
    EXPECT_EQ(actual.positionRemainders, expected.positionRemainders);
    EXPECT_EQ(actual.velocities, expected.velocities);
}

TEST(BallisticSolver, GivesTheBitsOfTheGeneralSolver) {
    const auto fountain = [](const std::string& fields) {
        return scene(R"({"id": "g", "kind": "gravity"}, {"id": "air", "kind": "drag"},
            {"id": "e", "kind": "emitter", "rate": 300, "spread": 70, "lifetime": {"min": 0.01, "max": 3},
             "gravity_scale": 0.5, )" +
                     fields + "}");
    };
    for (const std::string fields :
         {R"("speed": 4)", R"("speed": 90)", R"("position": [1e5, 0, 31.99])",
          R"("space": "local", "rotation": [30, 40, 0])", R"("drag_over_life": 7)"}) {
        SCOPED_TRACE(fields);
        for (const double seconds : {0.5, 2.513})
            expectSameMotion(
                particlesAt(fountain(fields), seconds),
                particlesAt(fountain(fields + ", " + heldTrack("gravity_scale", 0.5)), seconds));
    }
}

TEST(CompiledScene, ConstantForcesAndStillPosesActAsKeyedOnesDo) {
    const auto sceneWith = [](const std::string& onGravity, const std::string& onPlace) {
        return scene(fmt::format(
            R"({{"id": "g", "kind": "gravity", "acceleration": [1, -5, 0]{0}}},
            {{"id": "src", "kind": "group"}}, {{"id": "air", "kind": "drag", "parent": "src"}},
            {{"id": "e", "kind": "emitter", "parent": "src", "rate": 50, "spread": 40, "position": [2, 1, 0]{1}}},
            {{"id": "fx", "kind": "effect", "source": "src", "position": [2, 0, 3], "rotation": [0, 0, 90]}})",
            onGravity, onPlace));
    };
    const model::DocumentPtr keyed =
        sceneWith(", " + heldTrack("acceleration.x", 1), ", " + heldTrack("position.x", 2));
    for (const std::string id : {"e", "fx/e"})
        expectSameMotion(particlesAt(sceneWith("", ""), 1.3, id), particlesAt(keyed, 1.3, id));
}

TEST(CompiledScene, AFasterEffectInsideAnInstanceLeavesTheForcesOnItsNeighbourAlone) {
    // The two are in one island, and ask the outer instance for the forces at different times.
    const auto sceneAt = [](double speed) {
        return scene(fmt::format(
            R"({{"id": "g", "kind": "gravity", "tracks": {{"acceleration.x": {{"keys": [{{"time": 0, "value": 0}}, {{"time": 2, "value": 50}}]}}}}}},
            {{"id": "inner", "kind": "group"}}, {{"id": "dust", "kind": "emitter", "parent": "inner", "rate": 20}},
            {{"id": "src", "kind": "group"}},
            {{"id": "a", "kind": "effect", "parent": "src", "source": "inner", "speed": {}}},
            {{"id": "e", "kind": "emitter", "parent": "src", "rate": 9, "spawns": [{{"on": "birth", "emitter": "a"}}]}},
            {{"id": "fx", "kind": "effect", "source": "src"}})",
            speed));
    };
    expectSameMotion(particlesAt(sceneAt(3), 1, "fx/e"), particlesAt(sceneAt(1), 1));
}

TEST(CompiledScene, AnInstanceAmongManyPlaysAsItDoesAlone) {
    // With this many, a task steps and writes several instances.
    constexpr int count = 130;
    const auto instance = [](int i) {
        return fmt::format(
            R"(, {{"id": "fx{0}", "kind": "effect", "source": "src", "seed": {0}, "start": {1}, "position": [{0}, 0, 0.1]}})",
            i, i % 7 / 10.0);
    };
    const std::string source =
        R"({"id": "g", "kind": "gravity"}, {"id": "src", "kind": "group", "visible": false},
        {"id": "e", "kind": "emitter", "parent": "src", "rate": 40, "spread": 50, "lifetime": {"min": 0.2, "max": 0.6}},
        {"id": "early", "kind": "emitter", "parent": "src", "rate": 20, "pre_roll": 0.3}, {"id": "glow", "kind": "light", "parent": "src"})";
    std::string all = source;
    for (int i = 0; i < count; ++i)
        all += instance(i);

    sim::SeekableSimulation simulation(scene(all));
    sim::Frame frame;
    for (const double seconds : {0.35, 1.0, 1.013, 0.8}) {
        simulation.advanceAndWrite(toTicks(seconds), frame);
        for (const int i : {0, 1, 2, 3, 12, 55, count - 1}) {
            const sim::Frame single = frameAt(scene(source + instance(i)), seconds);
            for (const sim::FrameObject& alone : single.objects)
                EXPECT_EQ(sim::hashOf(*frame.find(alone.id)), sim::hashOf(alone))
                    << alone.id << " at " << seconds;
        }
    }
}

TEST(FrameReuse, NothingRemainsOfAnotherTime) {
    // Its particles go far from the origin, and its playbacks come and go.
    const model::DocumentPtr document =
        scene(R"({"id": "src", "kind": "group", "visible": false},
        {"id": "e", "kind": "emitter", "parent": "src", "rate": 30, "duration": 0.5, "speed": 60, "lifetime": 1,
         "max_particles": 10, "angle": 20, "trail": "wake", "light": 1},
        {"id": "glow", "kind": "light", "parent": "src"}, {"id": "box", "kind": "shape", "parent": "src"},
        {"id": "fx", "kind": "effect", "source": "src", "trigger_only": true, "marker": "go"})",
              R"("markers": [{"name": "go", "time": 0.5}, {"name": "go", "time": 1}])");
    sim::SeekableSimulation simulation(document);
    sim::Frame frame;
    for (const double seconds : {1.4, 0.6, 0.0, 1.45, 2.2, 0.55, 4.0, 1.2}) {
        SCOPED_TRACE(seconds);
        simulation.advanceAndWrite(toTicks(seconds), frame);
        const sim::Frame fresh = frameAt(document, seconds);
        EXPECT_EQ(sim::hashOf(frame), sim::hashOf(fresh));

        // The hash leaves these out.
        EXPECT_EQ(sim::collectFrameWarnings(frame), sim::collectFrameWarnings(fresh));
        EXPECT_EQ(particlesOf(frame, "fx/e").positionRemainders,
                  particlesOf(fresh, "fx/e").positionRemainders);
        EXPECT_EQ(frame.find("fx/e")->nestedOrigin->parent, "fx/src");
    }
}

TEST(FrameReuse, AnEmitterReportsAFailedDriverOnlyWhileItFails) {
    sim::SeekableSimulation simulation(scene(
        R"lua({"id": "e", "kind": "emitter", "drivers": {"rate": "5 / (time > 1 and 0 or 1)"}})lua"));
    sim::Frame frame;
    simulation.advanceAndWrite(toTicks(2), frame);
    EXPECT_THAT(frame.find("e")->warnings,
                testing::ElementsAre(testing::HasSubstr("its driver failed")));
    simulation.advanceAndWrite(toTicks(0.5), frame);
    EXPECT_THAT(frame.find("e")->warnings, testing::IsEmpty());
}

TEST(FrameReuse, AFrameThatHasLostObjectsGetsThemBack) {
    const model::DocumentPtr document =
        scene(R"({"id": "a", "kind": "shape"}, {"id": "b", "kind": "light"})");
    sim::SeekableSimulation simulation(document);
    sim::Frame frame = simulation.frameAt(0);
    frame.objects.erase(frame.objects.begin());
    simulation.advanceAndWrite(0, frame);
    EXPECT_EQ(sim::hashOf(frame), sim::hashOf(frameAt(document, 0)));
}

TEST(FramePool, HandsOutAFrameAgainOnlyOnceItIsReleased) {
    std::optional<sim::FramePool> pool(std::in_place);
    std::shared_ptr<sim::Frame> first = pool->take();
    first->objects.resize(sim::FramePool::minKeptObjects);
    EXPECT_TRUE(pool->take()->objects.empty());

    first.reset();
    const std::shared_ptr<sim::Frame> again = pool->take();
    pool.reset();
    EXPECT_EQ(again->objects.size(), sim::FramePool::minKeptObjects);
}

} // namespace
} // namespace ember::test
