#include "algo/curves/life_curve.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

/// One particle that lives for 4 s.
model::DocumentPtr living(const std::vector<std::string>& assignments) {
    return withAll(
        scene(
            R"({"id": "e", "kind": "emitter", "lifetime": 4, "size": 2, "bursts": [{"count": 1}]})"),
        assignments);
}

RC_GTEST_PROP(UnitCurves, MeetTheirPointsNeverOvershootAndIntegrateExactly, (unsigned seed)) {
    SeededRandom rng(seed);
    std::vector<curves::UnitCurve::Point> points(5);
    for (int i = 0; i < 5; ++i)
        points[i] = {(i + rng.between(0.1, 0.9)) / 5, rng.between(-3, 3)};
    const curves::UnitCurve curve(points);
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        RC_ASSERT(std::abs(curve.at(points[i].at) - points[i].value) < 1e-12);
        const double inside = curve.at(rng.between(points[i].at, points[i + 1].at));
        RC_ASSERT((inside - points[i].value) * (inside - points[i + 1].value) <= 1e-12);
    }

    const double end = rng.between(0, 1);
    double area = 0;
    for (int i = 0; i < 2000; ++i)
        area += curve.at(end * (i + 0.5) / 2000) * end / 2000;
    RC_ASSERT(std::abs(curve.integralTo(end) - area) < 1e-4);
}

TEST(OverLife, SizeOpacityEmissiveAndColourFollowTheirCurves) {
    const sim::InstanceBatch now =
        particlesAt(living({"e.size_over_life=[[0,0],[1,1]]", "e.opacity_over_life=[[0,1],[0.5,0]]",
                            "e.brightness=3", "e.color_over_life=[[0,[0,0,1,1]],[0.2,[1,0,0,1]]]"}),
                    1);
    EXPECT_FLOAT_EQ(now.sizes[0], 0.5);
    EXPECT_TRUE(isNear(now.colors[0], {1.5, 0, 0, 0.5}, 1e-3));
}

TEST(OverLife, EachParticleKeepsItsRandomBlendBetweenTwoCurves) {
    const model::DocumentPtr document =
        living({R"(e.size_over_life={"min": 1, "max": [[0,1],[1,5]]})", "e.bursts.0.count=2000"});
    const sim::InstanceBatch early = particlesAt(document, 1);
    const sim::InstanceBatch late = particlesAt(document, 3);
    for (std::size_t i = 0; i < early.count(); ++i)
        ASSERT_NEAR(late.sizes[i] - 2, 3 * (early.sizes[i] - 2), 1e-5);
    EXPECT_NEAR(meanOver(early, [&](std::size_t i) { return early.sizes[i] < 2.5; }), 0.25, 0.03);
}

TEST(OverLife, TheAngleIsTheIntegralOfTheSpin) {
    const model::DocumentPtr document =
        living({"e.angle=10", "e.spin=100", "e.spin_over_life=[[0,1],[1,0]]"});
    EXPECT_NEAR(glm::degrees(particlesAt(document, 2).angles.at(0)), 10 + 100 * (2 - 0.5), 1e-3);
}

TEST(OverLife, DragAndTheSpeedLimitFollowTheirCurves) {
    // A drag of t / 2 leaves e^(−t²/4) of the speed.
    EXPECT_NEAR(particlesAt(living({"e.drag_over_life=[[0,0],[1,2]]"}), 2).velocities[0].y,
                std::exp(-1), 1e-4);

    const model::DocumentPtr limited =
        living({"e.speed=3", "e.limits_speed=true", "e.speed_limit=[[0,4],[1,0]]"});
    EXPECT_NEAR(particlesAt(limited, 0.5).velocities[0].y, 3, 1e-5);
    EXPECT_NEAR(particlesAt(limited, 3).velocities[0].y, 1, 1e-5);
}

TEST(BySpeed, SizeAndColourFollowTheFractionOfTheTopSpeed) {
    const model::DocumentPtr document =
        living({"e.top_speed=8", "e.size_by_speed=[[0,0],[1,1]]",
                "e.color_by_speed=[[0.3,[1,0,0,1]],[1,[0,1,0,1]]]"});
    const sim::InstanceBatch slow = particlesAt(with(document, "e.speed=2"), 1);
    const sim::InstanceBatch fast = particlesAt(with(document, "e.speed=20"), 1);
    EXPECT_FLOAT_EQ(slow.sizes[0], 0.5);
    EXPECT_FLOAT_EQ(fast.sizes[0], 2);
    EXPECT_TRUE(isNear(slow.colors[0], {1, 0, 0, 1}, 1e-3));
    EXPECT_TRUE(isNear(fast.colors[0], {0, 1, 0, 1}, 1e-3));
}

TEST(LocalSpace, OrbitAndDistanceCarryAParticleAboutTheAxis) {
    const model::DocumentPtr spiral =
        living({"e.space=local", "e.shape=circle", "e.arc=0", "e.radius=2", "e.orbit=45",
                "e.distance_over_life=[[0,1],[1,0]]"});
    EXPECT_TRUE(isNear(particlesAt(spiral, 2).positions[0], {0, 2, -1}, 1e-4));
}

TEST(SpeedLimit, AlsoLimitsTheDistanceTravelled) {
    const model::DocumentPtr document =
        scene(R"({"id": "g", "kind": "gravity"}, {"id": "e", "kind": "emitter",
        "bursts": [{"count": 1}], "speed": 0, "lifetime": 20, "limits_speed": true, "speed_limit": 2})");

    // It falls freely until it reaches the limit v, which costs it v²/2g.
    EXPECT_NEAR(particlesAt(document, 10).positions.at(0).y, -(20 - 4 / (2 * 9.81)), 0.002);
    EXPECT_EQ(particlesAt(with(document, "e.speed_limit=0"), 10).positions.at(0).y, 0);
}

} // namespace
} // namespace ember::test
