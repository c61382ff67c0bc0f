#include "algo/agents/vision.h"
#include "algo/geometry/primitive.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::test {
namespace {

using Shows = Retina::Pixel::Shows;

ObstacleShape blockAt(const glm::dvec3& centre, const glm::dvec3& size) {
    const glm::dmat4 placing = glm::scale(glm::translate(glm::dmat4(1), centre), size);
    return {ObstacleShape::Form::Mesh, placing, placing, {}, unitMesh(Primitive::Box)};
}

auto pixelsOfSubject(const Retina& retina, std::uint32_t id) {
    return std::count_if(retina.pixels.begin(), retina.pixels.end(),
                         [&](const Retina::Pixel& pixel) {
                             return pixel.shows == Shows::Subject && pixel.id == id;
                         });
}

glm::dvec3 atBearing(double degrees, double distance) {
    return distance *
           glm::dvec3(std::sin(glm::radians(degrees)), 0, -std::cos(glm::radians(degrees)));
}

TEST(ViewCone, HasABlindSpotBehindAndALimitedRange) {
    const ViewCone cone(300, 10);
    EXPECT_TRUE(cone.includes({}, atBearing(-149, 9.9)));
    EXPECT_FALSE(cone.includes({}, atBearing(151, 5)));
    EXPECT_FALSE(cone.includes({}, atBearing(0, 10.1)));
    EXPECT_TRUE(ViewCone(360, 10).includes({}, atBearing(180, 5)));
}

TEST(Retina, HoldsTheIdAndDepthOfWhatIsNearest) {
    const Scenery scenery(
        std::array{blockAt({50, 0, 0}, glm::dvec3(1)), blockAt({0, 0, -6}, {9, 9, 2})});
    const auto centreOf = [&](const std::vector<Sightable>& subjects) {
        const Retina retina = ViewCone(120, 20).render({}, scenery, subjects);
        return retina.pixels[retina.pixels.size() / 2];
    };
    const Retina::Pixel wall = centreOf({{{0, 0, -9}, 1}});
    EXPECT_EQ(wall.shows, Shows::Scenery);
    EXPECT_EQ(wall.id, 1U);
    EXPECT_NEAR(wall.depth, 5, 1e-3);

    const Retina::Pixel ball = centreOf({{{0, 0, -4}, 0.5}, {{0, 0, -3}, 0.25}});
    EXPECT_EQ(ball.shows, Shows::Subject);
    EXPECT_EQ(ball.id, 1U);
    EXPECT_NEAR(ball.depth, 2.75, 1e-6);
}

TEST(Retina, IsFinerAtItsCentreAndIsNotMirrored) {
    const Retina retina = ViewCone(180, 20).render(
        {}, Scenery({}), std::array{Sightable{atBearing(0, 5), 1}, Sightable{atBearing(70, 5), 1}});
    EXPECT_GT(pixelsOfSubject(retina, 0), 5 * pixelsOfSubject(retina, 1));
    EXPECT_EQ(retina.pixels[retina.pixels.size() / 2 + 15].id, 1U);
}

TEST(Retina, FindVisibleTargetsMatchesAFullRender) {
    Dice dice(5);
    const auto anywhere = [&] {
        return atBearing(dice.between(-180, 180), 4) * dice.between(0.5, 2);
    };
    for (int round = 0; round < 200; ++round) {
        const glm::dvec3 solid = anywhere();
        const Scenery scenery(
            std::array{blockAt(solid, glm::dvec3(1)), blockAt(anywhere(), {2, 2, 2})});
        const std::array subjects{Sightable{anywhere(), dice.between(0.05, 0.6)},
                                  Sightable{solid, 1, 0},
                                  Sightable{anywhere(), dice.between(0.1, 3)}};
        const Eye eye{glm::dvec3(0), glm::normalize(anywhere())};
        const ViewCone cone(300, 7);
        for (const std::uint32_t id : {0, 1, 2})
            EXPECT_EQ(cone.whichShow(eye, scenery, subjects)[id],
                      pixelsOfSubject(cone.render(eye, scenery, subjects), id) > 0);
    }
}

} // namespace
} // namespace ember::test
