#include "algo/curves/curve.h"

#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

double valueOf(const std::vector<curves::Key>& keys, double seconds,
               curves::Extrapolation ends = {}) {
    return curves::Curve(keys, ends).valueAt(toTicks(seconds));
}

std::vector<curves::Key> randomKeys(SeededRandom& rng) {
    std::vector<curves::Key> keys;
    double seconds = 0;
    for (std::size_t count = 2 + rng.below(6); count > 0; --count) {
        seconds += rng.between(0.05, 2);
        keys.push_back(key(seconds, rng.between(-5, 5)));
    }
    return keys;
}

TEST(Curve, AStepHoldsUntilExactlyTheNextKey) {
    const curves::Curve curve(std::vector{key(0, 1, curves::InterpolationMethod::Step), key(1, 5)},
                              {});
    EXPECT_EQ(curve.valueAt(ticksPerSecond - 1), 1);
    EXPECT_EQ(curve.valueAt(ticksPerSecond), 5);
}

TEST(Curve, TwoAutomaticKeysMakeASmoothstep) {
    for (const double u : {0.1, 0.25, 0.5, 0.9})
        EXPECT_NEAR(valueOf({key(1, 2), key(3, 6)}, 1 + 2 * u), 2 + 4 * u * u * (3 - 2 * u), 1e-9);
}

TEST(Curve, HandlesGiveTheBezierThroughThem) {
    std::vector keys{key(0, 0), key(2, 1)};
    keys[0].out = curves::TangentHandle(1.5, 2);
    keys[1].in = curves::TangentHandle(-0.2, -3);
    for (const double u : {0.2, 0.5, 0.8}) {
        const glm::dvec2 point = 3 * (1 - u) * (1 - u) * u * glm::dvec2(1.5, 2) +
                                 3 * (1 - u) * u * u * glm::dvec2(1.8, -2) +
                                 u * u * u * glm::dvec2(2, 1);
        EXPECT_NEAR(valueOf(keys, point.x), point.y, 1e-7);
    }
}

TEST(Curve, EachExtrapolationModeBehavesAsNamed) {
    const std::vector keys{key(1, 10, curves::InterpolationMethod::Linear), key(3, 14)};
    const std::map<curves::ExtrapolationMode, std::pair<double, double>> expected{
        {curves::ExtrapolationMode::Hold, {10, 14}},
        {curves::ExtrapolationMode::Linear, {9, 15}},
        {curves::ExtrapolationMode::Loop, {13, 11}},
        {curves::ExtrapolationMode::LoopOffset, {9, 15}},
        {curves::ExtrapolationMode::PingPong, {11, 13}}};
    for (const auto& [end, values] : expected) {
        EXPECT_NEAR(valueOf(keys, 0.5, {end, end}), values.first, 1e-9);
        EXPECT_NEAR(valueOf(keys, 3.5, {end, end}), values.second, 1e-9);
        EXPECT_EQ(valueOf({key(1, 7)}, 9, {end, end}), 7);
    }
    const auto offset = curves::ExtrapolationMode::LoopOffset;
    EXPECT_EQ(
        valueOf({key(1, 10, curves::InterpolationMethod::Step), key(3, 14)}, 5.5, {offset, offset}),
        10 + 2 * 4);
}

TEST(Curve, StaysFlatBetweenEqualKeys) {
    for (const double seconds : {1.1, 1.5, 2.9})
        EXPECT_EQ(valueOf({key(0, 0), key(1, 4), key(3, 4)}, seconds), 4);
}

TEST(Curve, ALoopIsSmoothAcrossItsSeam) {
    const std::vector keys{key(0, 0), key(1, 2), key(2, -1), key(4, 0)};
    const auto slopeFrom = [&](double seconds) {
        return (valueOf(keys, seconds + 1e-4,
                        {curves::ExtrapolationMode::Loop, curves::ExtrapolationMode::Loop}) -
                valueOf(keys, seconds,
                        {curves::ExtrapolationMode::Loop, curves::ExtrapolationMode::Loop})) /
               1e-4;
    };
    EXPECT_NEAR(slopeFrom(4 - 1e-4), 1, 1e-3); // The chord from (2, −1) to (5, 2).
    EXPECT_NEAR(slopeFrom(4), 1, 1e-3);
}

TEST(Curve, CatmullRomFollowsItsFormula) {
    std::vector<curves::Key> keys;
    for (const double value : {1, 4, 2, 7})
        keys.push_back(
            key(static_cast<double>(keys.size()), value, curves::InterpolationMethod::CatmullRom));
    EXPECT_NEAR(valueOf(keys, 1.5), (-1 + 9 * 4 + 9 * 2 - 7) / 16.0, 1e-9);
}

RC_GTEST_PROP(Curve, AutomaticHandlesNeverOvershoot, (unsigned seed)) {
    SeededRandom rng(seed);
    const std::vector<curves::Key> keys = randomKeys(rng);
    const curves::Curve curve(keys, {});
    for (std::size_t i = 1; i < keys.size(); ++i) {
        for (int part = 0; part < 20; ++part) {
            const double value =
                curve.valueAt(keys[i - 1].time + (keys[i].time - keys[i - 1].time) * part / 20);
            RC_ASSERT((value - keys[i - 1].value.x) * (value - keys[i].value.x) <= 1e-9);
        }
    }
}

RC_GTEST_PROP(Curve, HandlesCannotMakeTimeRunBackwards, (unsigned seed)) {
    // With rising control values, a curve that never goes back in time can only rise.
    SeededRandom rng(seed);
    std::vector keys{key(0, 0), key(1, 1)};
    keys[0].out = curves::TangentHandle(rng.between(-5, 5), 0.3);
    keys[1].in = curves::TangentHandle(rng.between(-5, 5), -0.3);
    const curves::Curve curve(keys, {});
    for (int part = 0; part < 200; ++part)
        RC_ASSERT(curve.valueAt(ticksPerSecond * (part + 1) / 200) >
                  curve.valueAt(ticksPerSecond * part / 200));
}

TEST(Easing, EveryEasingRunsFromZeroToOne) {
    for (const curves::Interpolation interpolation : curves::allInterpolations()) {
        if (!interpolation.isEasing())
            continue;
        EXPECT_NEAR(curves::ease(interpolation, {}, 1e-9), 0, 1e-3)
            << curves::nameOf(interpolation);
        EXPECT_NEAR(curves::ease(interpolation, {}, 1 - 1e-9), 1, 1e-3)
            << curves::nameOf(interpolation);
    }
}

} // namespace
} // namespace ember::test
