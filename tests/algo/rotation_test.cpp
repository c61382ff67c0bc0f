#include "algo/curves/orientation_curve.h"

#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

curves::Key rotationKey(double seconds, const glm::dvec3& degrees,
                        curves::InterpolationMethod method = curves::InterpolationMethod::Bezier) {
    return {
        toTicks(seconds), geometry::toComponents(geometry::fromEulerDegrees(degrees)), {method}};
}

glm::dvec3 angularVelocity(const curves::OrientationCurve& curve, double seconds) {
    constexpr double span = 1e-5;
    return geometry::toRotationVector(curve.valueAt(toTicks(seconds + span)) *
                                      glm::conjugate(curve.valueAt(toTicks(seconds)))) /
           span;
}

TEST(Euler, RotatesAboutXThenYThenZ) {
    EXPECT_TRUE(
        isNear(geometry::fromEulerDegrees({90, 90, 0}) * glm::dvec3(0, 1, 0), {1, 0, 0}, 1e-12));
    EXPECT_TRUE(
        isNear(geometry::fromEulerDegrees({0, 90, 90}) * glm::dvec3(0, 0, 1), {0, 1, 0}, 1e-12));
}

RC_GTEST_PROP(Euler, AnglesRoundTripThroughAQuaternion, (unsigned seed, bool locked)) {
    SeededRandom rng(seed);
    glm::dvec3 degrees{rng.between(-720, 720), rng.between(-720, 720), rng.between(-720, 720)};
    if (locked)
        degrees.y = seed % 2 == 0 ? 90 : -90;
    const glm::dquat rotation = geometry::fromEulerDegrees(degrees);
    RC_ASSERT(glm::distance(geometry::toEulerDegrees(rotation, degrees), degrees) < 1e-5);
    RC_ASSERT(angleBetween(geometry::fromEulerDegrees(geometry::toEulerDegrees(rotation)),
                           rotation) < 1e-5);
}

TEST(OrientationCurve, TakesTheShorterArc) {
    for (const curves::InterpolationMethod method :
         {curves::InterpolationMethod::Linear, curves::InterpolationMethod::Bezier}) {
        const curves::OrientationCurve curve(
            std::vector<curves::Key>{{0, {-0.062, 0.997, -0.003, 0.052}, {method}},
                                     {ticksPerSecond, {0.046, -0.742, -0.042, 0.668}}},
            {});
        double turned = 0;
        for (int i = 0; i < 100; ++i)
            turned += angleBetween(curve.valueAt(ticksPerSecond * i / 100),
                                   curve.valueAt(ticksPerSecond * (i + 1) / 100));
        EXPECT_NEAR(turned, 90, 1);
    }
}

TEST(OrientationCurve, LinearKeysRotateAtConstantSpeed) {
    const curves::OrientationCurve curve(
        std::vector{rotationKey(0, {0, 0, 0}, curves::InterpolationMethod::Linear),
                    rotationKey(2, {0, 120, 0})},
        {curves::ExtrapolationMode::Hold, curves::ExtrapolationMode::LoopOffset});
    for (const double seconds : {0.5, 1.5, 2.5, 7.0})
        EXPECT_NEAR(angleBetween(curve.valueAt(toTicks(seconds)),
                                 geometry::fromEulerDegrees({0, 60 * seconds, 0})),
                    0, 1e-6);
}

TEST(OrientationCurve, TheSplineHasContinuousAngularVelocity) {
    const std::vector keys{rotationKey(0, {0, 0, 0}), rotationKey(1, {50, 30, 0}),
                           rotationKey(1.5, {60, 70, 40}), rotationKey(3, {20, 100, 110})};
    const curves::OrientationCurve curve(
        keys, {curves::ExtrapolationMode::Hold, curves::ExtrapolationMode::LoopOffset});
    for (const curves::Key& at : keys) {
        const double seconds = toSeconds(at.time);
        EXPECT_NEAR(angleBetween(curve.valueAt(at.time - 1), geometry::fromComponents(at.value)), 0,
                    1e-5);
        if (seconds > 0) {
            EXPECT_TRUE(isNear(angularVelocity(curve, seconds - 1e-5),
                               angularVelocity(curve, seconds), 1e-3))
                << seconds;
        }
    }
    EXPECT_GT(glm::length(angularVelocity(curve, 1)), 0.5);
}

} // namespace
} // namespace ember::test
