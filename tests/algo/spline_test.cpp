#include "algo/curves/spline.h"

#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

SplineShape through(SplineType type, bool closed, const std::vector<glm::dvec3>& points) {
    SplineShape shape{type, closed, {}};
    for (const glm::dvec3& point : points)
        shape.points.push_back({point});
    return shape;
}

const std::vector<glm::dvec3> uneven{{0, 0, 0},  {0.2, 0.1, 0},    {0.5, 0, 0.1}, {9, 3, 1},
                                     {10, 3, 6}, {10.3, 2.8, 6.5}, {-4, 0, 20}};

/// The largest rotation of the frame between consecutive dense samples, in degrees.
double sharpestTurn(const Spline& spline) {
    constexpr int places = 4000;
    double sharpest = 0;
    for (int i = 0; i <= places; ++i)
        sharpest =
            std::max(sharpest, angleBetween(spline.at(spline.length() * i / places).frame,
                                            spline.at(spline.length() * (i + 1) / places).frame));
    return sharpest;
}

TEST(Spline, SpeedIsConstantHoweverThePointsAreSpaced) {
    for (const SplineType type :
         {SplineType::BSpline, SplineType::CatmullRom, SplineType::Bezier}) {
        const Spline spline(through(type, false, uneven));
        constexpr double pace = 1e-5;
        for (int i = 0; i < 1000; ++i) {
            const double distance = spline.length() * i / 1000;
            ASSERT_NEAR(
                glm::distance(spline.at(distance).position, spline.at(distance + pace).position) /
                    pace,
                1, 1e-3)
                << i;
        }
        EXPECT_TRUE(isNear(spline.at(-1).position, uneven.front(), 1e-9));
        EXPECT_TRUE(isNear(spline.at(1e9).position, uneven.back(), 1e-9));
    }
}

TEST(Spline, EachTypeFollowsItsBasis) {
    const std::vector<glm::dvec3> square{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    const Spline smooth(through(SplineType::BSpline, true, square));
    EXPECT_TRUE(isNear(smooth.at(smooth.length() * 1.25).position, {0, 0, 2.0 / 3}, 1e-9));
    const Spline passing(through(SplineType::CatmullRom, true, square));
    EXPECT_TRUE(isNear(passing.at(passing.length() / 8).position, {0.625, 0, 0.625}, 1e-9));

    // The usual Bézier circle.
    SplineShape circle = through(SplineType::Bezier, true, square);
    for (std::size_t i = 0; i < 4; ++i) {
        circle.points[i].out = square[(i + 1) % 4] * (4 * (std::sqrt(2.0) - 1) / 3);
        circle.points[i].in = -circle.points[i].out;
    }
    EXPECT_NEAR(Spline(circle).length(), glm::two_pi<double>(), 1e-3);
}

TEST(Spline, TheFrameDoesNotFlipAtAnInflectionOrAVertical) {
    const Spline bends(
        through(SplineType::BSpline, false, {{0, 0, 0}, {2, 0, 2}, {4, 0, -2}, {6, 0, 0}}));
    for (int i = 0; i <= 100; ++i)
        ASSERT_TRUE(isNear(bends.at(bends.length() * i / 100).frame * glm::dvec3(0, 1, 0),
                           {0, 1, 0}, 1e-9));

    // Over a loop in a vertical plane, the wings stay level.
    const Spline loop(
        through(SplineType::BSpline, false,
                {{-4, 0, 0}, {0, 0, 0}, {3, 0, 0}, {3, 4, 0}, {-1, 4, 0}, {-1, 0, 0}, {5, 0, 0}}));
    for (int i = 0; i <= 100; ++i)
        ASSERT_TRUE(
            isNear(loop.at(loop.length() * i / 100).frame * glm::dvec3(1, 0, 0), {0, 0, 1}, 1e-9));
    EXPECT_LT(sharpestTurn(Spline(through(SplineType::BSpline, false,
                                          {{0, 0, 0}, {0, 2, 0}, {0, 4, 0}, {3, 5, 1}}))),
              0.5);
}

TEST(Spline, TheFrameNeverTwistsAboutAnOpenCurveAndMeetsItselfOnAClosedOne) {
    const std::vector<glm::dvec3> knot{{3, 0, 0}, {0, 2, 3}, {-3, -1, 1}, {-1, 3, -3}, {2, -2, -2}};
    const Spline open(through(SplineType::BSpline, false, knot));
    for (int i = 0; i < 100; ++i) {
        const Spline::Place here = open.at(open.length() * i / 100);
        const glm::dvec3 turn = toRotationVector(open.at(open.length() * i / 100 + 1e-3).frame *
                                                 glm::conjugate(here.frame));
        ASSERT_NEAR(glm::dot(turn, here.tangent()) / 1e-3, 0, 2e-3);
    }
    EXPECT_LT(sharpestTurn(Spline(through(SplineType::BSpline, true, knot))), 0.5);
}

RC_GTEST_PROP(Spline, RepeatedOrTooFewPointsGiveNoNaN, (unsigned seed, bool closed)) {
    Dice dice(seed);
    std::vector<glm::dvec3> points(dice.below(5));
    for (glm::dvec3& point : points)
        point = {0, dice.below(2), 0};
    const Spline::Place place =
        Spline(through(static_cast<SplineType>(dice.below(3)), closed, points))
            .at(dice.between(-1, 3));
    RC_ASSERT(glm::length(place.position) < 2);
    RC_ASSERT(std::abs(glm::length(place.frame) - 1) < 1e-9);
}

} // namespace
} // namespace ember::test
