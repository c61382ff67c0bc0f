#include "algo/curves/spline.h"

#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

curves::SplineShape splineThrough(curves::SplineType type, bool closed,
                                  const std::vector<glm::dvec3>& points) {
    curves::SplineShape shape{type, closed, {}};
    for (const glm::dvec3& point : points)
        shape.points.push_back({point});
    return shape;
}

const std::vector<glm::dvec3> uneven{{0, 0, 0},  {0.2, 0.1, 0},    {0.5, 0, 0.1}, {9, 3, 1},
                                     {10, 3, 6}, {10.3, 2.8, 6.5}, {-4, 0, 20}};

/// The largest rotation of the frame between consecutive dense samples, in degrees.
double maxFrameRotation(const curves::Spline& spline) {
    constexpr int samples = 4000;
    double sharpest = 0;
    for (int i = 0; i <= samples; ++i)
        sharpest =
            std::max(sharpest, angleBetween(spline.at(spline.length() * i / samples).frame,
                                            spline.at(spline.length() * (i + 1) / samples).frame));
    return sharpest;
}

TEST(Spline, SpeedIsConstantHoweverThePointsAreSpaced) {
    for (const curves::SplineType type :
         {curves::SplineType::BSpline, curves::SplineType::CatmullRom,
          curves::SplineType::Bezier}) {
        const curves::Spline spline(splineThrough(type, false, uneven));
        constexpr double step = 1e-5;
        for (int i = 0; i < 1000; ++i) {
            const double distance = spline.length() * i / 1000;
            ASSERT_NEAR(
                glm::distance(spline.at(distance).position, spline.at(distance + step).position) /
                    step,
                1, 1e-3)
                << i;
        }
        EXPECT_TRUE(isNear(spline.at(-1).position, uneven.front(), 1e-9));
        EXPECT_TRUE(isNear(spline.at(1e9).position, uneven.back(), 1e-9));
    }
}

TEST(Spline, EachTypeFollowsItsBasis) {
    const std::vector<glm::dvec3> square{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    const curves::Spline smooth(splineThrough(curves::SplineType::BSpline, true, square));
    EXPECT_TRUE(isNear(smooth.at(smooth.length() * 1.25).position, {0, 0, 2.0 / 3}, 1e-9));
    const curves::Spline passing(splineThrough(curves::SplineType::CatmullRom, true, square));
    EXPECT_TRUE(isNear(passing.at(passing.length() / 8).position, {0.625, 0, 0.625}, 1e-9));

    // The usual Bézier circle.
    curves::SplineShape circle = splineThrough(curves::SplineType::Bezier, true, square);
    for (std::size_t i = 0; i < 4; ++i) {
        circle.points[i].out = square[(i + 1) % 4] * (4 * (std::sqrt(2.0) - 1) / 3);
        circle.points[i].in = -circle.points[i].out;
    }
    EXPECT_NEAR(curves::Spline(circle).length(), glm::two_pi<double>(), 1e-3);
}

TEST(Spline, TheFrameDoesNotFlipAtAnInflectionOrAVertical) {
    const curves::Spline bends(splineThrough(curves::SplineType::BSpline, false,
                                             {{0, 0, 0}, {2, 0, 2}, {4, 0, -2}, {6, 0, 0}}));
    for (int i = 0; i <= 100; ++i)
        ASSERT_TRUE(isNear(bends.at(bends.length() * i / 100).frame * glm::dvec3(0, 1, 0),
                           {0, 1, 0}, 1e-9));

    // Over a loop in a vertical plane, the wings stay level.
    const curves::Spline loop(splineThrough(
        curves::SplineType::BSpline, false,
        {{-4, 0, 0}, {0, 0, 0}, {3, 0, 0}, {3, 4, 0}, {-1, 4, 0}, {-1, 0, 0}, {5, 0, 0}}));
    for (int i = 0; i <= 100; ++i)
        ASSERT_TRUE(
            isNear(loop.at(loop.length() * i / 100).frame * glm::dvec3(1, 0, 0), {0, 0, 1}, 1e-9));
    EXPECT_LT(
        maxFrameRotation(curves::Spline(splineThrough(
            curves::SplineType::BSpline, false, {{0, 0, 0}, {0, 2, 0}, {0, 4, 0}, {3, 5, 1}}))),
        0.5);
}

TEST(Spline, TheFrameNeverTwistsAboutAnOpenCurveAndMeetsItselfOnAClosedOne) {
    const std::vector<glm::dvec3> knot{{3, 0, 0}, {0, 2, 3}, {-3, -1, 1}, {-1, 3, -3}, {2, -2, -2}};
    const curves::Spline open(splineThrough(curves::SplineType::BSpline, false, knot));
    for (int i = 0; i < 100; ++i) {
        const curves::Spline::Sample here = open.at(open.length() * i / 100);
        const glm::dvec3 rotation = geometry::toRotationVector(
            open.at(open.length() * i / 100 + 1e-3).frame * glm::conjugate(here.frame));
        ASSERT_NEAR(glm::dot(rotation, here.tangent()) / 1e-3, 0, 2e-3);
    }
    EXPECT_LT(
        maxFrameRotation(curves::Spline(splineThrough(curves::SplineType::BSpline, true, knot))),
        0.5);
}

RC_GTEST_PROP(Spline, RepeatedOrTooFewPointsGiveNoNaN, (unsigned seed, bool closed)) {
    SeededRandom rng(seed);
    std::vector<glm::dvec3> points(rng.below(5));
    for (glm::dvec3& point : points)
        point = {0, rng.below(2), 0};
    const curves::Spline::Sample sample =
        curves::Spline(splineThrough(static_cast<curves::SplineType>(rng.below(3)), closed, points))
            .at(rng.between(-1, 3));
    RC_ASSERT(glm::length(sample.position) < 2);
    RC_ASSERT(std::abs(glm::length(sample.frame) - 1) < 1e-9);
}

} // namespace
} // namespace ember::test
