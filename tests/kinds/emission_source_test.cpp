#include "io/assets/image_file.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// 8,000 still particles from emitter `e`, beside these other objects.
Population emittedFrom(const std::vector<std::string>& assignments,
                       const std::string& others = {}) {
    return particlesAt(
        withAll(scene(others +
                      R"({"id": "e", "kind": "emitter", "speed": 0, "bursts": [{"count": 8000}]})"),
                assignments),
        0);
}

double shareWhere(const Population& many, const std::function<bool(const glm::vec3&)>& holds) {
    return meanOver(many, [&](std::size_t i) { return holds(many.positions[i]); });
}

constexpr double shareTolerance = 0.02;

TEST(EmissionShapes, EachIsFilledEvenly) {
    const Population line = emittedFrom({"e.shape=line", "e.length=4"});
    EXPECT_EQ(shareWhere(line, [](auto p) { return std::abs(p.x) <= 2 && p.y == 0 && p.z == 0; }),
              1);
    EXPECT_NEAR(shareWhere(line, [](auto p) { return p.x > 1; }), 0.25, shareTolerance);

    const Population arc = emittedFrom({"e.shape=circle", "e.radius=2", "e.arc=180"});
    EXPECT_EQ(
        shareWhere(arc, [](auto p) { return std::abs(glm::length(p) - 2) < 1e-5 && p.x >= 0; }), 1);
    EXPECT_NEAR(shareWhere(arc, [](auto p) { return p.z > 1; }), 1.0 / 3, shareTolerance);

    const Population disc = emittedFrom({"e.shape=disc", "e.radius=4", "e.hollow=0.5"});
    EXPECT_EQ(shareWhere(disc, [](auto p) { return glm::length(p) >= 2 && p.y == 0; }), 1);
    EXPECT_NEAR(shareWhere(disc, [](auto p) { return glm::length(p) < 3; }), 5.0 / 12,
                shareTolerance);

    const Population dome = emittedFrom({"e.shape=hemisphere", "e.radius=2"});
    EXPECT_EQ(shareWhere(dome, [](auto p) { return p.y >= 0 && glm::length(p) <= 2; }), 1);
    EXPECT_NEAR(shareWhere(dome, [](auto p) { return p.y > 1; }), 5.0 / 16, shareTolerance);

    const Population cone = emittedFrom({"e.shape=cone", "e.radius=1", "e.length=2"});
    EXPECT_EQ(shareWhere(cone, [](auto p) { return std::hypot(p.x, p.z) <= p.y / 2 && p.y <= 2; }),
              1);
    EXPECT_NEAR(shareWhere(cone, [](auto p) { return p.y < 1; }), 1.0 / 8, shareTolerance);
}

TEST(EmissionShapes, APathIsFilledEvenlyByLength) {
    const Population many = emittedFrom({"e.shape=path", "e.path=p", "e.aim=outward", "e.speed=2"},
                                        R"({"id": "p", "kind": "path", "position": [0, 3, 0],
            "points": [{"position": [0, 0, 0]}, {"position": [3, 0, 0]}, {"position": [10, 0, 0]}]},)");
    EXPECT_EQ(shareWhere(many, [](auto p) { return std::abs(p.y - 3) < 1e-5; }), 1);
    EXPECT_NEAR(shareWhere(many, [](auto p) { return p.x < 3; }), 0.3, shareTolerance);
    EXPECT_TRUE(isNear(many.velocities[0], {2, 0, 0}, 1e-5));
}

TEST(EmissionShapes, AMeshEmitsByAreaAlongItsNormalsOrFromItsVertices) {
    const std::string slab =
        R"({"id": "s", "kind": "shape", "extent": [4, 1, 4], "visible": false},)";
    const Population skin =
        emittedFrom({"e.shape=mesh", "e.mesh=s", "e.aim=outward", "e.speed=1"}, slab);
    EXPECT_NEAR(shareWhere(skin, [](auto p) { return p.y > 0.49999; }), 16.0 / 48, shareTolerance);
    EXPECT_NEAR(meanOver(skin, [&](std::size_t i) { return skin.velocities[i].x > 0.999; }),
                4.0 / 48, shareTolerance);

    const Population corners = emittedFrom({"e.shape=vertices", "e.mesh=s"}, slab);
    EXPECT_EQ(shareWhere(corners, [](auto p) { return glm::abs(p) == glm::vec3(2, 0.5, 2); }), 1);
    EXPECT_NEAR(shareWhere(corners, [](auto p) { return p == glm::vec3(2, 0.5, 2); }), 1.0 / 8,
                shareTolerance);
}

TEST(EmissionShapes, AnImageEmitsByItsAlphaInItsColours) {
    const Scratch scratch;
    ASSERT_TRUE(savePng({2, 2, {{255, 0, 0, 255}, {0, 255, 0, 0}, {0, 255, 0, 0}, {0, 0, 255, 85}}},
                        scratch.path("logo.png")));
    const Population many =
        emittedFrom({"e.shape=image", "e.image=" + scratch.path("logo.png"), "e.width=2"});
    EXPECT_NEAR(shareWhere(many, [](auto p) { return p.x < 0; }), 0.75, shareTolerance);
    for (std::size_t i = 0; i < many.count(); ++i) {
        const bool isRed = many.positions[i].x < 0;
        ASSERT_EQ(many.positions[i].y > 0, isRed);
        ASSERT_TRUE(isNear(many.colors[i], {isRed, 0, !isRed, 1}, 1e-4));
    }
}

TEST(EmissionShapes, TextEmitsFromItsLetters) {
    // An L has ink down its left side and along its foot, and none at the top right.
    const Population many = emittedFrom({"e.shape=text", "e.text=L", "e.width=2"});
    EXPECT_EQ(shareWhere(many, [](auto p) { return p.x > 0 && p.y > 0; }), 0);
    EXPECT_GT(shareWhere(many, [](auto p) { return p.x < -0.9 && p.y > 0; }), 0.01);
    EXPECT_GT(shareWhere(many, [](auto p) { return p.x > 0.9; }), 0.005);
    EXPECT_EQ(shareWhere(many, [](auto p) { return std::abs(p.x) <= 1 && p.z == 0; }), 1);
}

} // namespace
} // namespace ember::test
