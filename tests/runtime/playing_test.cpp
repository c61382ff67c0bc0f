#include "tests/support/random_edits.h"
#include "tests/support/runtime.h"

#include <glm/gtc/type_ptr.hpp>

namespace ember::test {
namespace {

using testing::HasSubstr;

/// 100 particles a second, which stay where they are born.
const std::string restingSparks =
    R"({"id": "e", "kind": "emitter", "rate": 100, "speed": 0, "lifetime": 2})";

const std::string sprayEmitter =
    R"({"id": "g", "kind": "gravity"}, {"id": "t", "kind": "turbulence"},
    {"id": "e", "kind": "emitter", "rate": 300, "spread": 50, "speed": {"min": 1, "max": 4}, "lifetime": 2})";

/// One particle that falls from 2 m at 1 m/s.
const std::string fallingParticle =
    R"({"id": "e", "kind": "emitter", "position": [0, 2, 0], "direction": [0, -1, 0], "lifetime": 3, "bursts": [{"count": 1}]})";

const std::string exposedEffect =
    R"lua({"id": "all", "kind": "group", "parameters": {"Power": 1, "Tint": [1, 0, 0, 1], "Fire": false}},
    {"id": "e", "kind": "emitter", "parent": "all", "rate": 60, "lifetime": 9,
     "drivers": {"rate": "value * param('Power')", "color": "param('Tint')"}},
    {"id": "shot", "kind": "emitter", "parent": "all", "trigger_only": true, "marker": "Fire", "lifetime": 9, "bursts": [{"count": 5}]})lua";

std::vector<EmberEvent> eventsDuring(Game& game, EmberInstance* instance, int frames) {
    std::vector<EmberEvent> all;
    for (int i = 0; i < frames; ++i) {
        game.play(1.0 / 60);
        const EmberEvent* events = nullptr;
        std::size_t count = 0;
        game.throwUnlessOk(emberInstanceEvents(instance, &events, &count));
        all.insert(all.end(), events, events + count);
    }
    return all;
}

EmberCollider colliderAt(EmberColliderShape shape, const glm::mat4& transform) {
    EmberCollider collider{shape, {}, 0, nullptr, 1, 0, 7};
    std::copy_n(glm::value_ptr(transform), 16, collider.transform);
    return collider;
}

TEST(Runtime, UnevenUpdatesGiveTheEditorsParticles) {
    const model::DocumentPtr document = scene(sprayEmitter);
    Game game(document);
    EmberInstance* instance = game.spawn();
    SeededRandom rng(1);
    for (int i = 0; i < 40; ++i) {
        game.throwUnlessOk(emberInstanceUpdate(instance, rng.between(0, 0.1)));
        const sim::InstanceBatch expected = particlesAt(document, emberInstanceTime(instance));
        ASSERT_THAT(positionsOf(instance), testing::ElementsAreArray(expected.positions));
    }
}

TEST(Runtime, ASeedPlaysAsTheScenesSeedDoes) {
    Game game(scene(sprayEmitter));
    EmberInstance* own = game.spawn();
    EmberInstance* seeded = game.spawn(77);
    game.play(1);
    EXPECT_NE(positionsOf(own), positionsOf(seeded));
    EXPECT_THAT(
        positionsOf(seeded),
        testing::ElementsAreArray(particlesAt(scene(sprayEmitter, R"("seed": 77)"), 1).positions));
}

TEST(Runtime, SeekingAndPrewarmingReachTheSameFrameAsPlaying) {
    Game game(scene(sprayEmitter));
    EmberInstance* played = game.spawn();
    game.play(1.5);
    EmberInstance* sought = game.spawn();
    game.throwUnlessOk(emberInstanceSeek(sought, 4));
    game.throwUnlessOk(emberInstanceSeek(sought, 1));
    game.throwUnlessOk(emberInstancePrewarm(sought, 0.5));
    EXPECT_EQ(positionsOf(sought), positionsOf(played));
}

TEST(Runtime, AMovingInstanceLaysAnEvenTrailAndLeavesItBehind) {
    for (const double rate : {20.0, 60.0, 144.0}) {
        Game game(scene(restingSparks));
        EmberInstance* instance = game.spawn();
        game.throwUnlessOk(emberInstanceUpdate(instance, 0));
        for (int frame = 1; frame <= rate; ++frame) {
            game.throwUnlessOk(setTransform(instance, translation({10 * frame / rate, 0, 0})));
            game.throwUnlessOk(emberInstanceUpdate(instance, 1 / rate));
        }

        const EmberObject trail = objectOf(instance);
        ASSERT_NEAR(static_cast<double>(trail.count), 100, 1);
        for (std::size_t i = 0; i < trail.count; ++i)
            EXPECT_NEAR(trail.positions[3 * i], 10 * (1 - trail.ages[i]), 1e-3) << rate;
    }
}

TEST(Runtime, LocalParticlesGoWithTheInstance) {
    Game game(with(scene(restingSparks), "e.space=local"));
    EmberInstance* instance = game.spawn();
    game.play(1, [&](double time) { setTransform(instance, translation({0, 3 * time, 0})); });
    ASSERT_FALSE(positionsOf(instance).empty());
    for (const glm::vec3& position : positionsOf(instance))
        EXPECT_TRUE(isNear(position, {0, 3, 0}, 1e-4));
}

TEST(Runtime, ATeleportEmitsNothingAlongTheWay) {
    Game game(scene(restingSparks));
    EmberInstance* instance = game.spawn();
    game.play(0.5);
    game.throwUnlessOk(emberInstanceTeleport(instance, glm::value_ptr(translation({50, 0, 0}))));
    game.play(0.5);
    const auto countAt = [&](float x) {
        return std::ranges::count_if(positionsOf(instance), [x](const glm::vec3& position) {
            return std::abs(position.x - x) < 1e-3F;
        });
    };
    EXPECT_NEAR(static_cast<double>(countAt(0)), 50, 1);
    EXPECT_EQ(countAt(0) + countAt(50), std::ssize(positionsOf(instance)));
}

TEST(Runtime, ScaleIsATrueScaleAndPlaceChangesNothingElse) {
    Game game(scene(sprayEmitter));
    EmberInstance* plain = game.spawn();
    EmberInstance* placed = game.spawn();
    const glm::mat4 transform = glm::scale(translation({100, 5, -20}), glm::vec3(3));
    game.throwUnlessOk(setTransform(placed, transform));
    game.play(1);

    const std::vector<glm::vec3> expected = positionsOf(plain);
    const std::vector<glm::vec3> actual = positionsOf(placed);
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i)
        EXPECT_TRUE(isNear(actual[i], glm::vec3(transform * glm::vec4(expected[i], 1)), 1e-4));
    EXPECT_FLOAT_EQ(objectOf(placed).sizes[0], 3 * objectOf(plain).sizes[0]);
}

TEST(Runtime, ParametersAndTriggersActOnOneInstanceFromThenOn) {
    Game game(scene(exposedEffect));
    const EmberEffectInfo* info = emberEffectInfo(game.effect());
    ASSERT_EQ(info->parameterCount, 3U);
    EmberInstance* plain = game.spawn();
    EmberInstance* changed = game.spawn();
    game.play(1);

    game.throwUnlessOk(emberInstanceSetNumber(changed, "Power", 3));
    game.throwUnlessOk(
        emberInstanceSetColor(changed, "Tint", glm::value_ptr(glm::vec4(0, 0, 1, 1))));
    game.play(1, [&](double /*time*/) { emberInstanceFire(changed, "Fire"); });

    EXPECT_NEAR(static_cast<double>(objectOf(plain).count), 120, 1);
    EXPECT_NEAR(static_cast<double>(objectOf(changed).count), 60 + 180, 2);
    EXPECT_EQ(objectOf(plain, "shot").count, 0U);
    EXPECT_EQ(objectOf(changed, "shot").count, 60U * 5);
    const EmberObject tinted = objectOf(changed);
    EXPECT_EQ(glm::make_vec4(tinted.colors + 4 * (tinted.count - 1)), glm::vec4(0, 0, 1, 1));
    EXPECT_EQ(glm::make_vec4(objectOf(plain).colors), glm::vec4(1, 0, 0, 1));
}

TEST(Runtime, AStoppedEffectFinishesWhenItsLastParticleDies) {
    Game game(scene(restingSparks));
    EmberInstance* instance = game.spawn();
    game.play(3);
    EXPECT_FALSE(emberInstanceIsFinished(instance));

    emberInstanceSetEmitting(instance, false);
    game.play(1);
    EXPECT_NEAR(static_cast<double>(objectOf(instance).count), 100, 1);
    EXPECT_FALSE(emberInstanceIsFinished(instance));
    game.play(1.1);
    EXPECT_EQ(objectOf(instance).count, 0U);
    EXPECT_TRUE(emberInstanceIsFinished(instance));
}

TEST(Runtime, ABurstFinishesByItselfAndItsBoundsHoldIt) {
    Game game(with(scene(fallingParticle), "e.size=0.5"));
    EmberInstance* instance = game.spawn();
    glm::vec3 low;
    glm::vec3 high;
    game.play(1);
    game.throwUnlessOk(emberInstanceBounds(instance, &low.x, &high.x));
    EXPECT_TRUE(isNear((low + high) / 2.0F, {0, 1, 0}, 1e-4));
    EXPECT_THAT(high.y - low.y, testing::AllOf(testing::Ge(0.5), testing::Le(1)));
    EXPECT_FALSE(emberInstanceIsFinished(instance));

    game.play(2.1);
    game.throwUnlessOk(emberInstanceBounds(instance, &low.x, &high.x));
    EXPECT_GT(low.x, high.x);
    EXPECT_TRUE(emberInstanceIsFinished(instance));
}

TEST(Runtime, EachOfTheGamesCollidersBouncesAParticleAndReportsIt) {
    Game game(scene(fallingParticle));
    const std::array<float, 9> corners{-1, 0, 1, 1, 0, 1, 0, 0, -1};
    const std::array<std::uint32_t, 3> triangle{0, 1, 2};
    EmberColliderMesh* mesh = nullptr;
    game.throwUnlessOk(
        emberColliderMeshCreate(game.context(), corners.data(), 3, triangle.data(), 1, &mesh));
    const Owned<EmberColliderMesh> owned(mesh, emberColliderMeshDestroy);

    for (const auto& [shape, top] :
         std::map<EmberColliderShape, double>{{EmberColliderPlane, 0},
                                              {EmberColliderBox, 0.5},
                                              {EmberColliderCapsule, 1},
                                              {EmberColliderTriangles, 0}}) {
        SCOPED_TRACE(shape);
        EmberInstance* instance = game.spawn(0, EmberReportCollisions);
        EmberCollider collider = colliderAt(shape, translation({40, 0.25, 0}));
        collider.mesh = mesh;
        game.throwUnlessOk(setTransform(instance, translation({40, 0, 0})));
        game.throwUnlessOk(emberInstanceSetColliders(instance, &collider, 1));

        const std::vector<EmberEvent> events = eventsDuring(game, instance, 150);
        ASSERT_EQ(events.size(), 1U);
        EXPECT_EQ(events[0].type, EmberEventCollision);
        EXPECT_EQ(events[0].colliderId, 7U);
        EXPECT_NEAR(events[0].time, 1.75 - top, 2e-3);
        EXPECT_TRUE(isNear(glm::make_vec3(events[0].position), {40, top + 0.25, 0}, 2e-3));
        EXPECT_TRUE(isNear(glm::make_vec3(events[0].normal), {0, 1, 0}, 1e-3));
        EXPECT_NEAR(positionsOf(instance).at(0).y, top + 0.25 + 2.5 - (1.75 - top), 5e-3);
    }
}

TEST(Runtime, DeathsAndMarkersAreReportedOnceAndInOrder) {
    Game game(scene(fallingParticle,
                    R"("markers": [{"time": 0, "name": "Start"}, {"time": 3.5, "name": "End"}])"));
    const std::vector<EmberEvent> events =
        eventsDuring(game, game.spawn(0, EmberReportDeaths), 240);
    ASSERT_EQ(events.size(), 3U);
    EXPECT_STREQ(events[0].name, "Start");
    EXPECT_EQ(events[1].type, EmberEventDeath);
    EXPECT_NEAR(events[1].time, 3, 1e-6);
    EXPECT_STREQ(events[2].name, "End");
}

TEST(Runtime, BadArgumentsAreRefusedAndChangeNothing) {
    Game game(scene(exposedEffect));
    EmberInstance* plain = game.spawn();
    EmberInstance* abused = game.spawn();
    const EmberCollider collider = colliderAt(EmberColliderBox, translation({NAN, 0, 0}));
    const EmberCollider noMesh = colliderAt(EmberColliderTriangles, glm::mat4(1));
    game.play(1, [&](double /*time*/) {
        for (const EmberStatus status :
             {setTransform(abused, glm::mat4(NAN)), setTransform(abused, translation({1e30, 0, 0})),
              emberInstanceUpdate(abused, NAN), emberInstanceUpdate(abused, -1),
              emberInstanceSeek(abused, 1e12), emberInstancePrewarm(abused, -1),
              emberInstanceSetNumber(abused, "Power", INFINITY),
              emberInstanceSetColor(abused, "Tint", glm::value_ptr(glm::vec4(NAN))),
              emberInstanceFire(abused, "Power"), emberInstanceSetColliders(abused, &collider, 1),
              emberInstanceSetColliders(abused, &noMesh, 1)})
            ASSERT_EQ(status, EmberStatusBadArgument);
    });
    EXPECT_EQ(positionsOf(abused), positionsOf(plain));

    EXPECT_EQ(emberInstanceSetNumber(abused, "power", 2), EmberStatusBadArgument);
    EXPECT_THAT(game.error(), HasSubstr(R"(no number named "power"; did you mean "Power")"));
}

TEST(Runtime, AnInstanceThatIsScaledToNothingPlaysOnAfterwards) {
    Game game(scene(sprayEmitter));
    EmberInstance* instance = game.spawn();
    game.play(1, [&](double time) {
        game.throwUnlessOk(setTransform(
            instance, glm::scale(glm::mat4(1), glm::vec3(std::abs(time - 0.5) < 0.2 ? 0 : 1))));
        game.draw();
    });
    ASSERT_FALSE(positionsOf(instance).empty());
    for (const glm::vec3& position : positionsOf(instance))
        EXPECT_LT(glm::length(position), 20);
}

TEST(Runtime, ALongHitchSimulatesAQuarterOfASecond) {
    Game game(scene(sprayEmitter));
    EmberInstance* instance = game.spawn();
    game.throwUnlessOk(emberInstanceUpdate(instance, 10));
    EXPECT_EQ(emberInstanceTime(instance), 0.25);
}

TEST(Runtime, ATeleportAtTheStartSkipsNoMarker) {
    Game game(scene(fallingParticle, R"("markers": [{"time": 0, "name": "Start"}])"));
    EmberInstance* instance = game.spawn();
    std::array<float, 6> corners{};
    game.throwUnlessOk(emberInstanceBounds(instance, corners.data(), &corners[3]));
    game.throwUnlessOk(emberInstanceTeleport(instance, glm::value_ptr(glm::mat4(1))));
    EXPECT_EQ(eventsDuring(game, instance, 2).size(), 1U);
}

} // namespace
} // namespace ember::test
