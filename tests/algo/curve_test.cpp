#include "algo/curves/curve.h"

#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

double valueOf(const std::vector<Key>& keys, double seconds, Ends ends = {}) {
    return Curve(keys, ends).valueAt(toTicks(seconds));
}

std::vector<Key> scatteredKeys(Dice& dice) {
    std::vector<Key> keys;
    double seconds = 0;
    for (std::size_t count = 2 + dice.below(6); count > 0; --count) {
        seconds += dice.between(0.05, 2);
        keys.push_back(key(seconds, dice.between(-5, 5)));
    }
    return keys;
}

TEST(Curve, AStepHoldsUntilExactlyTheNextKey) {
    const Curve curve(std::vector{key(0, 1, Method::Step), key(1, 5)}, {});
    EXPECT_EQ(curve.valueAt(ticksPerSecond - 1), 1);
    EXPECT_EQ(curve.valueAt(ticksPerSecond), 5);
}

TEST(Curve, TwoAutomaticKeysMakeASmoothstep) {
    for (const double u : {0.1, 0.25, 0.5, 0.9})
        EXPECT_NEAR(valueOf({key(1, 2), key(3, 6)}, 1 + 2 * u), 2 + 4 * u * u * (3 - 2 * u), 1e-9);
}

TEST(Curve, HandlesGiveTheBezierThroughThem) {
    std::vector keys{key(0, 0), key(2, 1)};
    keys[0].out = Handle(1.5, 2);
    keys[1].in = Handle(-0.2, -3);
    for (const double u : {0.2, 0.5, 0.8}) {
        const glm::dvec2 point = 3 * (1 - u) * (1 - u) * u * glm::dvec2(1.5, 2) +
                                 3 * (1 - u) * u * u * glm::dvec2(1.8, -2) +
                                 u * u * u * glm::dvec2(2, 1);
        EXPECT_NEAR(valueOf(keys, point.x), point.y, 1e-7);
    }
}

TEST(Curve, EachExtrapolationModeBehavesAsNamed) {
    const std::vector keys{key(1, 10, Method::Linear), key(3, 14)};
    const std::map<End, std::pair<double, double>> expected{{End::Hold, {10, 14}},
                                                            {End::Linear, {9, 15}},
                                                            {End::Loop, {13, 11}},
                                                            {End::LoopOffset, {9, 15}},
                                                            {End::PingPong, {11, 13}}};
    for (const auto& [end, values] : expected) {
        EXPECT_NEAR(valueOf(keys, 0.5, {end, end}), values.first, 1e-9);
        EXPECT_NEAR(valueOf(keys, 3.5, {end, end}), values.second, 1e-9);
        EXPECT_EQ(valueOf({key(1, 7)}, 9, {end, end}), 7);
    }
}

TEST(Curve, StaysFlatBetweenEqualKeys) {
    for (const double seconds : {1.1, 1.5, 2.9})
        EXPECT_EQ(valueOf({key(0, 0), key(1, 4), key(3, 4)}, seconds), 4);
}

TEST(Curve, ALoopIsSmoothAcrossItsSeam) {
    const std::vector keys{key(0, 0), key(1, 2), key(2, -1), key(4, 0)};
    const auto slopeFrom = [&](double seconds) {
        return (valueOf(keys, seconds + 1e-4, {End::Loop, End::Loop}) -
                valueOf(keys, seconds, {End::Loop, End::Loop})) /
               1e-4;
    };
    EXPECT_NEAR(slopeFrom(4 - 1e-4), 1, 1e-3); // The chord from (2, −1) to (5, 2).
    EXPECT_NEAR(slopeFrom(4), 1, 1e-3);
}

TEST(Curve, CatmullRomFollowsItsFormula) {
    std::vector<Key> keys;
    for (const double value : {1, 4, 2, 7})
        keys.push_back(key(static_cast<double>(keys.size()), value, Method::CatmullRom));
    EXPECT_NEAR(valueOf(keys, 1.5), (-1 + 9 * 4 + 9 * 2 - 7) / 16.0, 1e-9);
}

RC_GTEST_PROP(Curve, AutomaticHandlesNeverOvershoot, (unsigned seed)) {
    Dice dice(seed);
    const std::vector<Key> keys = scatteredKeys(dice);
    const Curve curve(keys, {});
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
    Dice dice(seed);
    std::vector keys{key(0, 0), key(1, 1)};
    keys[0].out = Handle(dice.between(-5, 5), 0.3);
    keys[1].in = Handle(dice.between(-5, 5), -0.3);
    const Curve curve(keys, {});
    for (int part = 0; part < 200; ++part)
        RC_ASSERT(curve.valueAt(ticksPerSecond * (part + 1) / 200) >
                  curve.valueAt(ticksPerSecond * part / 200));
}

TEST(Easing, EveryEasingRunsFromZeroToOne) {
    for (const Interpolation interpolation : allInterpolations()) {
        if (!interpolation.isEasing())
            continue;
        EXPECT_NEAR(ease(interpolation, {}, 1e-9), 0, 1e-3) << nameOf(interpolation);
        EXPECT_NEAR(ease(interpolation, {}, 1 - 1e-9), 1, 1e-3) << nameOf(interpolation);
    }
}

} // namespace
} // namespace ember::test
