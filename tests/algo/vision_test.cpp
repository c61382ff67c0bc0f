#include "algo/agents/vision.h"
#include "algo/geometry/primitive.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::test {
namespace {

using PixelContent = agents::Retina::Pixel::Content;

collision::ObstacleShape blockAt(const glm::dvec3& centre, const glm::dvec3& size) {
    const glm::dmat4 transform = glm::scale(glm::translate(glm::dmat4(1), centre), size);
    return {collision::ObstacleShape::Type::Mesh,
            transform,
            transform,
            {},
            geometry::unitMesh(geometry::Primitive::Box)};
}

auto countTargetPixels(const agents::Retina& retina, std::uint32_t id) {
    return std::count_if(retina.pixels.begin(), retina.pixels.end(),
                         [&](const agents::Retina::Pixel& pixel) {
                             return pixel.content == PixelContent::Target && pixel.id == id;
                         });
}

glm::dvec3 atBearing(double degrees, double distance) {
    return distance *
           glm::dvec3(std::sin(glm::radians(degrees)), 0, -std::cos(glm::radians(degrees)));
}

TEST(ViewCone, HasABlindSpotBehindAndALimitedRange) {
    const agents::ViewCone cone(300, 10);
    EXPECT_TRUE(cone.contains({}, atBearing(-149, 9.9)));
    EXPECT_FALSE(cone.contains({}, atBearing(151, 5)));
    EXPECT_FALSE(cone.contains({}, atBearing(0, 10.1)));
    EXPECT_TRUE(agents::ViewCone(360, 10).contains({}, atBearing(180, 5)));
}

TEST(Retina, StoresTheIdAndDepthOfTheNearestHit) {
    const collision::Occluders occluders(
        std::array{blockAt({50, 0, 0}, glm::dvec3(1)), blockAt({0, 0, -6}, {9, 9, 2})});
    const auto centreOf = [&](const std::vector<agents::VisionTarget>& targets) {
        const agents::Retina retina = agents::ViewCone(120, 20).render({}, occluders, targets);
        return retina.pixels[retina.pixels.size() / 2];
    };
    const agents::Retina::Pixel wall = centreOf({{{0, 0, -9}, 1}});
    EXPECT_EQ(wall.content, PixelContent::Occluder);
    EXPECT_EQ(wall.id, 1U);
    EXPECT_NEAR(wall.depth, 5, 1e-3);

    const agents::Retina::Pixel ball = centreOf({{{0, 0, -4}, 0.5}, {{0, 0, -3}, 0.25}});
    EXPECT_EQ(ball.content, PixelContent::Target);
    EXPECT_EQ(ball.id, 1U);
    EXPECT_NEAR(ball.depth, 2.75, 1e-6);
}

TEST(Retina, IsFinerAtItsCentreAndIsNotMirrored) {
    const agents::Retina retina =
        agents::ViewCone(180, 20).render({}, collision::Occluders({}),
                                         std::array{agents::VisionTarget{atBearing(0, 5), 1},
                                                    agents::VisionTarget{atBearing(70, 5), 1}});
    EXPECT_GT(countTargetPixels(retina, 0), 5 * countTargetPixels(retina, 1));
    EXPECT_EQ(retina.pixels[retina.pixels.size() / 2 + 15].id, 1U);
}

TEST(Retina, RenderAgreesWithTheFastVisibilityQuery) {
    SeededRandom rng(5);
    const auto randomPoint = [&] {
        return atBearing(rng.between(-180, 180), 4) * rng.between(0.5, 2);
    };
    for (int round = 0; round < 200; ++round) {
        const glm::dvec3 occluderCentre = randomPoint();
        const collision::Occluders occluders(
            std::array{blockAt(occluderCentre, glm::dvec3(1)), blockAt(randomPoint(), {2, 2, 2})});
        const std::array targets{agents::VisionTarget{randomPoint(), rng.between(0.05, 0.6)},
                                 agents::VisionTarget{occluderCentre, 1, 0},
                                 agents::VisionTarget{randomPoint(), rng.between(0.1, 3)}};
        const agents::Viewpoint viewpoint{glm::dvec3(0), glm::normalize(randomPoint())};
        const agents::ViewCone cone(300, 7);
        for (const std::uint32_t id : {0, 1, 2})
            EXPECT_EQ(cone.findVisibleTargets(viewpoint, occluders, targets)[id],
                      countTargetPixels(cone.render(viewpoint, occluders, targets), id) > 0);
    }
}

} // namespace
} // namespace ember::test
