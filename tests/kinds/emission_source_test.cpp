#include "io/assets/image_file.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// 8,000 still particles from emitter `e`, beside these other objects.
sim::InstanceBatch emittedFrom(const std::vector<std::string>& assignments,
                               const std::string& others = {}) {
    return particlesAt(
        withAll(scene(others +
                      R"({"id": "e", "kind": "emitter", "speed": 0, "bursts": [{"count": 8000}]})"),
                assignments),
        0);
}

double fractionWhere(const sim::InstanceBatch& instances,
                     const std::function<bool(const glm::vec3&)>& predicate) {
    return meanOver(instances, [&](std::size_t i) { return predicate(instances.positions[i]); });
}

constexpr double fractionTolerance = 0.02;

TEST(EmissionShapes, EachIsFilledEvenly) {
    const sim::InstanceBatch line = emittedFrom({"e.shape=line", "e.length=4"});
    EXPECT_EQ(
        fractionWhere(line, [](auto p) { return std::abs(p.x) <= 2 && p.y == 0 && p.z == 0; }), 1);
    EXPECT_NEAR(fractionWhere(line, [](auto p) { return p.x > 1; }), 0.25, fractionTolerance);

    const sim::InstanceBatch arc = emittedFrom({"e.shape=circle", "e.radius=2", "e.arc=180"});
    EXPECT_EQ(
        fractionWhere(arc, [](auto p) { return std::abs(glm::length(p) - 2) < 1e-5 && p.x >= 0; }),
        1);
    EXPECT_NEAR(fractionWhere(arc, [](auto p) { return p.z > 1; }), 1.0 / 3, fractionTolerance);

    const sim::InstanceBatch disc = emittedFrom({"e.shape=disc", "e.radius=4", "e.hollow=0.5"});
    EXPECT_EQ(fractionWhere(disc, [](auto p) { return glm::length(p) >= 2 && p.y == 0; }), 1);
    EXPECT_NEAR(fractionWhere(disc, [](auto p) { return glm::length(p) < 3; }), 5.0 / 12,
                fractionTolerance);

    const sim::InstanceBatch dome = emittedFrom({"e.shape=hemisphere", "e.radius=2"});
    EXPECT_EQ(fractionWhere(dome, [](auto p) { return p.y >= 0 && glm::length(p) <= 2; }), 1);
    EXPECT_NEAR(fractionWhere(dome, [](auto p) { return p.y > 1; }), 5.0 / 16, fractionTolerance);

    const sim::InstanceBatch cone = emittedFrom({"e.shape=cone", "e.radius=1", "e.length=2"});
    EXPECT_EQ(
        fractionWhere(cone, [](auto p) { return std::hypot(p.x, p.z) <= p.y / 2 && p.y <= 2; }), 1);
    EXPECT_NEAR(fractionWhere(cone, [](auto p) { return p.y < 1; }), 1.0 / 8, fractionTolerance);
}

TEST(EmissionShapes, APathIsFilledEvenlyByLength) {
    const sim::InstanceBatch instances =
        emittedFrom({"e.shape=path", "e.path=p", "e.aim=outward", "e.speed=2"},
                    R"({"id": "p", "kind": "path", "position": [0, 3, 0],
            "points": [{"position": [0, 0, 0]}, {"position": [3, 0, 0]}, {"position": [10, 0, 0]}]},)");
    EXPECT_EQ(fractionWhere(instances, [](auto p) { return std::abs(p.y - 3) < 1e-5; }), 1);
    EXPECT_NEAR(fractionWhere(instances, [](auto p) { return p.x < 3; }), 0.3, fractionTolerance);
    EXPECT_TRUE(isNear(instances.velocities[0], {2, 0, 0}, 1e-5));
}

TEST(EmissionShapes, AMeshEmitsByAreaAlongItsNormalsOrFromItsVertices) {
    const std::string slab =
        R"({"id": "s", "kind": "shape", "extent": [4, 1, 4], "visible": false},)";
    const sim::InstanceBatch skin =
        emittedFrom({"e.shape=mesh", "e.mesh=s", "e.aim=outward", "e.speed=1"}, slab);
    EXPECT_NEAR(fractionWhere(skin, [](auto p) { return p.y > 0.49999; }), 16.0 / 48,
                fractionTolerance);
    EXPECT_NEAR(meanOver(skin, [&](std::size_t i) { return skin.velocities[i].x > 0.999; }),
                4.0 / 48, fractionTolerance);

    const sim::InstanceBatch corners = emittedFrom({"e.shape=vertices", "e.mesh=s"}, slab);
    EXPECT_EQ(fractionWhere(corners, [](auto p) { return glm::abs(p) == glm::vec3(2, 0.5, 2); }),
              1);
    EXPECT_NEAR(fractionWhere(corners, [](auto p) { return p == glm::vec3(2, 0.5, 2); }), 1.0 / 8,
                fractionTolerance);
}

TEST(EmissionShapes, AnImageEmitsByItsAlphaInItsColours) {
    const ScratchDir scratch;
    ASSERT_TRUE(
        io::savePng({2, 2, {{255, 0, 0, 255}, {0, 255, 0, 0}, {0, 255, 0, 0}, {0, 0, 255, 85}}},
                    scratch.path("logo.png")));
    const sim::InstanceBatch instances =
        emittedFrom({"e.shape=image", "e.image=" + scratch.path("logo.png"), "e.width=2"});
    EXPECT_NEAR(fractionWhere(instances, [](auto p) { return p.x < 0; }), 0.75, fractionTolerance);
    for (std::size_t i = 0; i < instances.count(); ++i) {
        const bool isRed = instances.positions[i].x < 0;
        ASSERT_EQ(instances.positions[i].y > 0, isRed);
        ASSERT_TRUE(isNear(instances.colors[i], {isRed, 0, !isRed, 1}, 1e-4));
    }
}

TEST(EmissionShapes, TextEmitsFromItsLetters) {
    // An L has ink down its left side and along its foot, and none at the top right.
    const sim::InstanceBatch instances = emittedFrom({"e.shape=text", "e.text=L", "e.width=2"});
    EXPECT_EQ(fractionWhere(instances, [](auto p) { return p.x > 0 && p.y > 0; }), 0);
    EXPECT_GT(fractionWhere(instances, [](auto p) { return p.x < -0.9 && p.y > 0; }), 0.01);
    EXPECT_GT(fractionWhere(instances, [](auto p) { return p.x > 0.9; }), 0.005);
    EXPECT_EQ(fractionWhere(instances, [](auto p) { return std::abs(p.x) <= 1 && p.z == 0; }), 1);
}

} // namespace
} // namespace ember::test
