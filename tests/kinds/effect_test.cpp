#include "sim/seamless_loop.h"
#include "sim/seekable_simulation.h"
#include "tests/support/effect_scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

using testing::IsEmpty;

TEST(Effect, AtScaleTwoAndASecondLateIsExactlyTwiceItsSource) {
    const model::DocumentPtr document =
        instanceOf(sparkSource, R"("start": 1, "scale": [2, 2, 2])");

    for (const double seconds : {0.5, 1.7, 2.013}) {
        const sim::Frame source = frameAt(document, seconds);
        const sim::Frame instance = frameAt(document, seconds + 1);
        for (const std::string id : {"e", "pop"}) {
            const sim::InstanceBatch& expected = particlesOf(source, id);
            const sim::InstanceBatch& actual = particlesOf(instance, "fx/" + id);
            ASSERT_EQ(actual.ids, expected.ids);
            for (std::size_t i = 0; i < actual.count(); ++i) {
                EXPECT_EQ(actual.positions[i], 2.0F * expected.positions[i]);
                EXPECT_EQ(actual.velocities[i], 2.0F * expected.velocities[i]);
                EXPECT_EQ(actual.sizes[i], 2 * expected.sizes[i]);
            }
        }
        EXPECT_EQ(instance.find("fx/e")->ribbons.value().points.back().width,
                  2 * source.find("e")->ribbons.value().points.back().width);
        EXPECT_EQ(instance.find("fx/glow")->light.value().color, glm::vec3(4 * 3))
            << "as bright at twice the distance";
        EXPECT_TRUE(instance.find("fx/e")->visible && !instance.find("e")->visible);
    }
    EXPECT_GT(particlesAt(document, 2.7, "fx/pop").count(), 0U);
    EXPECT_EQ(particlesAt(document, 0.9, "fx/e").count(), 0U);
    EXPECT_FALSE(frameAt(document, 0.9).find("fx/glow")->visible);
}

TEST(Effect, SpeedPlaysTheSameTakeAndASeedAnother) {
    const sim::InstanceBatch source = particlesAt(instanceOf(sparkSource, ""), 1.2);

    EXPECT_EQ(particlesAt(instanceOf(sparkSource, R"("speed": 2)"), 0.6, "fx/e").positions,
              source.positions);
    EXPECT_EQ(particlesAt(instanceOf(sparkSource, R"("speed": 0.25)"), 4.8, "fx/e").positions,
              source.positions);
    EXPECT_EQ(particlesAt(instanceOf(sparkSource, R"("speed": 2)"), 0.6, "fx/e").velocities.back(),
              2.0F * source.velocities.back());
    EXPECT_NE(particlesAt(instanceOf(sparkSource, R"("seed": 1)"), 1.2, "fx/e").positions,
              source.positions);
}

TEST(Effect, HueThenTintRecolourIt) {
    const model::DocumentPtr document =
        instanceOf(sparkSource, R"("hue": 120, "tint": [1, 1, 1, 0.5])");

    EXPECT_TRUE(isNear(particlesAt(document, 1, "fx/e").colors.back(), {0, 0.5, 0, 0.5}, 1e-6));
}

TEST(Effect, ItsTransformPlacesItWhereverTheSourceStands) {
    const model::DocumentPtr document =
        with(instanceOf(bulletSource,
                        R"("position": [1000, 2, 0], "rotation": [0, 90, 0], "scale": [-3, 3, 3])"),
             "src.position=[7, 8, 9]");

    EXPECT_TRUE(isNear(particlesAt(document, 0.5, "fx/e").exactPosition(0), {1000, 2, 1.5}, 1e-4));
}

TEST(Effect, ItKeepsItsPrecisionAtAnyDistanceFromTheOrigin) {
    for (const double x : {0.1, 31.9, 32.1, -1000.1, 100'000.1}) {
        const sim::InstanceBatch bullets =
            particlesAt(with(instanceOf(bulletSource, fmt::format(R"("position": [{}, 0, 0])", x)),
                             R"(e.bursts=[{"count": 7}])"),
                        0.25, "fx/e");
        ASSERT_EQ(bullets.count(), 7U);
        for (std::size_t i = 0; i < bullets.count(); ++i)
            EXPECT_TRUE(isNear(bullets.exactPosition(i), {x + 0.25, 0, 0}, 4e-6)) << x;
    }
}

TEST(Effect, TheScenesForcesAndCollidersActAtTheirOwnSize) {
    const std::string turned =
        R"("position": [0, 5, 0], "rotation": [0, 0, 90], "scale": [4, 4, 4])";
    const model::DocumentPtr falling =
        instanceOf(bulletSource, turned, R"({"id": "g", "kind": "gravity"})");
    EXPECT_TRUE(
        isNear(particlesAt(falling, 0.5, "fx/e").positions[0], {0, 5 + 2 - 9.81F / 8, 0}, 1e-3));

    // The same particle, emitted directly, is the reference for a field, drag and a bounce.
    const model::DocumentPtr blown =
        instanceOf(bulletSource, turned,
                   R"({"id": "v", "kind": "attractor", "position": [1, 6, 0], "strength": 9},
        {"id": "d", "kind": "drag", "quadratic": 0.2}, {"id": "roof", "kind": "shape", "shape": "plane", "position": [0, 6, 0], "extent": [9, 0, 9], "collides": true},
        {"id": "direct", "kind": "emitter", "position": [0, 5, 0], "speed": 4, "bursts": [{"count": 1}]})");
    EXPECT_TRUE(isNear(particlesAt(blown, 0.9, "fx/e").positions[0],
                       particlesAt(blown, 0.9, "direct").positions[0], 2e-3));
    EXPECT_LT(particlesAt(blown, 0.9, "fx/e").positions[0].y, 6);
}

TEST(Effect, AMovingInstanceLeavesAnEvenTrailBehind) {
    for (const char* scale : {"[2, 2, 2]", "[-2, 2, 2]"}) {
        const model::DocumentPtr document = withAll(
            instanceOf(
                bulletSource,
                fmt::format(
                    R"("scale": {}, "drivers": {{"position.x": "10 * time", "rotation.y": "50 * time"}})",
                    scale)),
            {"e.bursts=[]", "e.rate=10", "e.speed=0", "e.position=[0, 1, 1]"});
        const sim::InstanceBatch trail = particlesAt(document, 0.93, "fx/e");

        ASSERT_EQ(trail.count(), 9U);
        for (std::size_t i = 0; i < trail.count(); ++i) {
            const double birth = (static_cast<double>(i) + 0.5) / 10;
            EXPECT_TRUE(isNear(trail.exactPosition(i),
                               {10 * birth + 2 * std::sin(glm::radians(50 * birth)), 2,
                                2 * std::cos(glm::radians(50 * birth))},
                               1e-4))
                << scale;
        }
    }
}

TEST(Effect, KeyedScaleGrowsItAboutItsOrigin) {
    const model::DocumentPtr document =
        instanceOf(bulletSource, R"("position": [50, 0, 0], "drivers": {"scale": "4 * time"})");

    EXPECT_TRUE(isNear(particlesAt(document, 0.5, "fx/e").exactPosition(0), {51, 0, 0}, 1e-4));
}

TEST(Effect, GrowingFromNothingItFallsFreelyAndLandsOnTheFloor) {
    const model::DocumentPtr document = with(
        instanceOf(
            bulletSource, R"lua("drivers": {"scale": "math.min(2 * time, 1)"})lua",
            R"({"id": "g", "kind": "gravity"}, {"id": "floor", "kind": "shape", "shape": "plane", "position": [0, -2, 0], "extent": [9, 0, 9], "collides": true})"),
        "e.speed=0");

    EXPECT_NEAR(particlesAt(document, 0.5, "fx/e").positions[0].y, -9.81 / 8, 1e-2);
    EXPECT_GE(particlesAt(document, 0.95, "fx/e").positions[0].y, -2);
    EXPECT_GE(
        particlesAt(with(document, "floor.position=[0, -0.1, 0]"), 0.95, "fx/e").positions[0].y,
        -0.1);
}

TEST(Effect, AWheelInsideRollsAsTheInstanceMoves) {
    const model::DocumentPtr document = instanceOf(
        R"lua({"id": "src", "kind": "group", "visible": false}, {"id": "w", "kind": "group", "parent": "src", "drivers": {"rotation.x": "math.deg(travelled('w') / 0.5)"}})lua",
        R"("parent": "pair", "start": 1, "scale": [2, 2, 2], "drivers": {"position.z": "time"})",
        R"({"id": "pair", "kind": "group"}, {"id": "top", "kind": "effect", "source": "pair", "drivers": {"position.z": "time / 2"}})");

    // The wheel's radius in the world is 1 m.
    const sim::Frame frame = frameAt(document, 2);
    EXPECT_NEAR(glm::angle(frame.find("fx/w")->pose.orientation), 1, 1e-6);
    EXPECT_NEAR(glm::angle(frame.find("top/fx/w")->pose.orientation), 1.5, 1e-6);
}

TEST(Effect, MarkersInItsSourceFireNothingAfterItsDuration) {
    const model::DocumentPtr document = instanceOf(
        bulletSource +
            R"(, {"id": "late", "kind": "emitter", "parent": "src", "trigger_only": true, "marker": "go", "lifetime": 3, "bursts": [{"count": 3}]},
        {"id": "in", "kind": "effect", "parent": "src", "source": "other", "trigger_only": true, "marker": "go"},
        {"id": "other", "kind": "group"}, {"id": "o", "kind": "emitter", "parent": "other", "bursts": [{"count": 2}]})",
        "", "", R"("markers": [{"time": 1, "name": "go"}])");

    EXPECT_EQ(particlesAt(document, 1.2, "fx/late").count(), 3U);
    EXPECT_EQ(particlesAt(document, 1.2, "fx/in/o").count(), 2U);
    EXPECT_EQ(particlesAt(with(document, "fx.duration=0.5"), 1.2, "fx/late").count(), 0U);
    EXPECT_EQ(particlesAt(with(document, "fx.duration=0.5"), 1.2, "fx/in/o").count(), 0U);
}

TEST(Effect, DurationStopsItsEmittersAndThenEndsIt) {
    const model::DocumentPtr document = instanceOf(sparkSource, R"("start": 1, "duration": 0.5)");

    EXPECT_EQ(particlesAt(document, 2.2, "fx/e").count(), 20U);
    EXPECT_FALSE(frameAt(document, 4).find("fx/glow")->visible);
}

TEST(Effect, EachRocketEndsInAWholeEffect) {
    const model::DocumentPtr document = instanceOf(
        bulletSource + R"(, {"id": "l", "kind": "light", "parent": "src"})",
        R"("trigger_only": true, "scale": [2, 2, 2])",
        R"({"id": "rockets", "kind": "emitter", "lifetime": 1, "speed": 5, "bursts": [{"count": 1, "repeats": 2, "interval": 0.25}], "spawns": [{"emitter": "fx"}]})");
    const sim::Frame frame = frameAt(document, 1.5);
    const sim::InstanceBatch& bullets = particlesOf(frame, "fx/e");

    ASSERT_EQ(bullets.count(), 2U);
    EXPECT_TRUE(isNear(bullets.positions[0], {1, 5, 0}, 1e-4));
    EXPECT_TRUE(isNear(bullets.positions[1], {0.5, 5, 0}, 1e-4));
    EXPECT_NE(bullets.ids[0], bullets.ids[1]);
    EXPECT_EQ(frame.find("fx/l")->otherPlaybacks.size(), 1U);
    EXPECT_EQ(frameAt(document, 0).objects.size(), frame.objects.size());
    EXPECT_FALSE(frameAt(document, 3).find("fx/l")->visible);
}

TEST(Effect, MarkersAndCharacterEventsFireIt) {
    EXPECT_EQ(particlesAt(instanceOf(bulletSource, R"("trigger_only": true, "marker": "*")", "",
                                     R"("markers": [{"time": 1}, {"time": 1.5}, {"time": 3}])"),
                          1.9, "fx/e")
                  .count(),
              2U);

    const model::DocumentPtr walker = edited(
        sceneFile(sourcePath("assets/presets/footstep-dust.ember.json")),
        [](model::Document& document) {
            model::insertCopies(document, scene(bulletSource)->objects());
            document.replace(
                *scene(
                     R"({"id": "puffs", "kind": "effect", "source": "src", "trigger_only": true})")
                     ->objects()
                     .front());
        });
    EXPECT_GT(particlesAt(walker, 2, "puffs/e").count(), 0U);
}

TEST(Effect, InstancesNestAndTheirTransformsAndTimesCompose) {
    const model::DocumentPtr document = instanceOf(
        bulletSource,
        R"("parent": "pair", "position": [0, 1, 0], "scale": [2, 2, 2], "start": 0.5)",
        R"({"id": "pair", "kind": "group", "visible": false}, {"id": "top", "kind": "effect", "source": "pair", "scale": [3, 3, 3], "start": 1, "speed": 0.5}, {"id": "g", "kind": "gravity"})");
    const sim::Frame frame = frameAt(document, 3);

    EXPECT_TRUE(isNear(particlesOf(frame, "top/fx/e").positions[0], {3, 3 - 9.81F / 8, 0}, 1e-3));
    EXPECT_EQ(frame.find("top/fx/e")->nestedOrigin->parent, "top/fx/src");
    EXPECT_EQ(frame.find("top/fx/e")->documentId(), "top");
}

TEST(Effect, EditingTheSourceUpdatesItAndItsLookSimulatesNothing) {
    const model::DocumentPtr document = instanceOf(sparkSource, R"("start": 0.5)");
    sim::SeekableSimulation simulation(document);
    simulation.frameAt(toTicks(2));
    const std::int64_t steps = simulation.stepsTaken();

    simulation.setDocument(withAll(document, {"e.size=0.7", "fx.hue=30"}));
    EXPECT_FLOAT_EQ(particlesOf(simulation.frameAt(toTicks(2)), "fx/e").sizes[0], 0.7F);
    EXPECT_EQ(simulation.stepsTaken(), steps);
    simulation.setDocument(with(document, "e.rate=10"));
    EXPECT_EQ(particlesOf(simulation.frameAt(toTicks(1.5)), "fx/e").count(), 10U);
}

TEST(Effect, EveryWayOfPlayingLoopsWithoutASeam) {
    for (const char* fields :
         {"", R"("start": 0.7, "speed": 1.5)", R"("start": 1.5, "duration": 0.4)",
          R"("trigger_only": true, "marker": "go", "duration": 0.3)"}) {
        const model::DocumentPtr document =
            instanceOf(sparkSource, fields, "", R"("markers": [{"time": 1.6, "name": "go"}])");
        const model::DocumentPtr looped = sim::makeSeamlessLoop(*document, {0, 47}).document;

        EXPECT_GT(particlesAt(looped, 0, "fx/e").count(), 0U) << fields;
        EXPECT_THAT(seamsIn(looped), IsEmpty()) << fields;
    }
}

TEST(Effect, EventsFireOneThatAlsoLoops) {
    const model::DocumentPtr document = instanceOf(
        bulletSource, "",
        R"({"id": "rocket", "kind": "emitter", "lifetime": 1.5, "speed": 2, "bursts": [{"count": 1}], "spawns": [{"emitter": "fx"}]})");
    const model::DocumentPtr looped = sim::makeSeamlessLoop(*document, {0, 47}).document;

    for (const double seconds : {1.75, 3.75}) {
        const sim::InstanceBatch bullets = particlesAt(looped, seconds, "fx/e");
        ASSERT_EQ(bullets.count(), 1U);
        EXPECT_TRUE(isNear(bullets.positions[0], {0.25, 3, 0}, 1e-4));
    }
}

} // namespace

} // namespace ember::test
