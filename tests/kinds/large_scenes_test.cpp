#include "tests/support/scenes.h"

/// Large scenes take faster paths, which must give the results of the plain ones.
namespace ember::test {
namespace {

void expectSameInstances(const sim::InstanceBatch& actual, const sim::InstanceBatch& expected) {
    EXPECT_TRUE(actual.ids == expected.ids);
    EXPECT_TRUE(actual.positions == expected.positions);
    EXPECT_TRUE(actual.velocities == expected.velocities);
    EXPECT_TRUE(actual.ages == expected.ages);
    EXPECT_TRUE(actual.sizes == expected.sizes);
    EXPECT_TRUE(actual.colors == expected.colors);
}

TEST(LargeScenes, AFrameBetweenStepsIsThatOfACopyOfThePool) {
    for (const char* others :
         {R"({"id": "o", "kind": "drag"})", R"({"id": "o", "kind": "turbulence"})",
          R"({"id": "o", "kind": "shape", "collides": true, "position": [0, -0.6, 0]})"}) {
        for (const char* cap : {"100000", "10000"}) {
            SCOPED_TRACE(fmt::format("{}, at most {}", others, cap));
            const model::DocumentPtr sliced = scene(fmt::format(
                R"({{"id": "g", "kind": "gravity"}}, {}, {{"id": "e", "kind": "emitter", "rate": 40000, "spread": 180, "cap": {},
                "lifetime": {{"min": 0.2, "max": 0.4}}, "size_over_life": [[0, 1], [1, 0]], "opacity_over_life": [[0, 1], [1, 0]]}})",
                others, cap));
            const sim::InstanceBatch actual = particlesAt(sliced, 0.507);
            EXPECT_GT(actual.count(), 9000);

            // A trail needs the whole pool, so the pool is copied.
            expectSameInstances(actual, particlesAt(with(sliced, "e.trail=ribbon"), 0.507));
        }
    }
}

TEST(LargeScenes, DistantCollidersChangeNothing) {
    const auto box = [](int number, double x) {
        return fmt::format(
            R"(, {{"id": "s{}", "kind": "shape", "collides": true, "position": [{}, -1.5, 0]}})",
            number, x);
    };
    const std::string alone =
        R"({"id": "g", "kind": "gravity"}, {"id": "e", "kind": "emitter", "rate": 400, "spread": 60, "speed": 2, "lifetime": 3})";
    std::string objects = alone + box(0, -0.7) + box(1, 0.7);
    const sim::InstanceBatch few = particlesAt(scene(objects), 2);
    EXPECT_FALSE(few.positions == particlesAt(scene(alone), 2).positions);

    for (int i = 2; i < 40; ++i)
        objects += box(i, 50.0 + 2 * i);
    expectSameInstances(particlesAt(scene(objects), 2), few);
}

TEST(LargeScenes, EmittersThatShareCollidersKeepTheirOwnRadius) {
    const sim::Frame frame = frameAt(scene(R"({"id": "g", "kind": "gravity"},
        {"id": "floor", "kind": "shape", "collides": true, "position": [0, -1.5, 0]},
        {"id": "a", "kind": "emitter", "bursts": [{"count": 1}], "speed": 0, "lifetime": 9, "collision": "stick", "collision_radius": 0.1},
        {"id": "b", "kind": "emitter", "bursts": [{"count": 1}], "speed": 0, "lifetime": 9, "collision": "stick", "collision_radius": 0.3})"),
                                     2);
    EXPECT_NEAR(particlesOf(frame, "a").positions.at(0).y, -0.9, 2e-3);
    EXPECT_NEAR(particlesOf(frame, "b").positions.at(0).y, -0.7, 2e-3);
}

} // namespace
} // namespace ember::test
