#include "sim/instance.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

/// A force `f` with these fields, and one particle at rest at (2, 0, 0).
model::DocumentPtr under(const std::string& fields,
                         const std::vector<std::string>& assignments = {}) {
    return withAll(scene(fmt::format(R"({{"id": "f", {}}},
        {{"id": "e", "kind": "emitter", "position": [2, 0, 0], "speed": 0, "lifetime": 1000, "bursts": [{{"count": 1}}]}})",
                                     fields)),
                   assignments);
}

/// The particle's initial acceleration.
glm::dvec3 initialAcceleration(const model::DocumentPtr& document) {
    constexpr double instant = 1e-4;
    return glm::dvec3(particlesAt(document, instant).velocities.at(0)) / instant;
}

glm::dvec3 accelerationAtPoint(const model::DocumentPtr& document, const glm::dvec3& position) {
    return initialAcceleration(
        with(document, fmt::format("e.position=[{},{},{}]", position.x, position.y, position.z)));
}

TEST(Forces, AnAttractorFollowsItsLawWithinItsRadius) {
    const model::DocumentPtr well = under(R"("kind": "attractor", "strength": 12, "radius": 8)");
    EXPECT_TRUE(isNear(initialAcceleration(well), {-12, 0, 0}, 1e-3));
    EXPECT_TRUE(isNear(initialAcceleration(with(well, "f.law=linear")), {-9, 0, 0}, 1e-3));
    EXPECT_TRUE(isNear(initialAcceleration(with(well, "f.law=inverse-square")), {-3, 0, 0}, 1e-3));
    EXPECT_TRUE(isNear(initialAcceleration(with(well, "f.strength=-5")), {5, 0, 0}, 1e-3));
    EXPECT_EQ(initialAcceleration(with(well, "f.radius=1.9")), glm::dvec3(0));
}

TEST(Forces, AVortexSwirlsAboutItsOwnAxis) {
    const model::DocumentPtr whirl =
        under(R"("kind": "vortex", "strength": 4, "pull": 1, "lift": 2)");
    EXPECT_TRUE(isNear(initialAcceleration(whirl), {-1, 2, -4}, 1e-3));
    EXPECT_TRUE(isNear(initialAcceleration(with(whirl, "f.rotation.x=90")), {-1, 4, 2}, 1e-3));
}

TEST(Forces, ASpringSwingsAtItsFrequencyAboutItsRestLength) {
    const model::DocumentPtr spring =
        under(R"("kind": "spring", "stiffness": 36, "rest_length": 1.5)", {"e.mass=4"});
    EXPECT_NEAR(particlesAt(spring, 1.7).positions[0].x, 1.5 + 0.5 * std::cos(3 * 1.7), 1e-3);
}

TEST(Forces, QuadraticDragGivesItsTerminalSpeed) {
    const model::DocumentPtr falling = under(
        R"("kind": "drag", "coefficient": 0, "quadratic": 0.2}, {"id": "g", "kind": "gravity")");
    const double terminal = std::sqrt(9.81 / 0.2);
    EXPECT_NEAR(particlesAt(with(falling, "e.integrator=rk4"), 1).velocities[0].y,
                -terminal * std::tanh(9.81 / terminal), 1e-4);
    EXPECT_NEAR(particlesAt(with(falling, "e.mass=4"), 20).velocities[0].y, -2 * terminal, 1e-3);
}

TEST(Forces, WindCarriesParticlesAndGustsAboutItsSpeed) {
    const model::DocumentPtr steady =
        under(R"("kind": "wind", "velocity": [0, 0, 4], "grip": 2, "gusts": 0)");
    EXPECT_TRUE(isNear(glm::dvec3(particlesAt(steady, 1).velocities[0]),
                       {0, 0, 4 * (1 - std::exp(-2))}, 1e-4));

    sim::SeekableSimulation gusty(withAll(steady, {"f.gusts=0.5", "f.grip=100", "f.gust_rate=5"}));
    std::vector<float> speeds;
    for (int i = 1; i <= 400; ++i)
        speeds.push_back(particlesOf(gusty.frameAt(toTicks(i / 10.0))).velocities[0].z);
    std::sort(speeds.begin(), speeds.end());
    EXPECT_THAT(speeds.front(), testing::AllOf(testing::Ge(1.99), testing::Lt(3)));
    EXPECT_THAT(speeds.back(), testing::AllOf(testing::Le(6.01), testing::Gt(5)));
    EXPECT_NEAR(speeds[200], 4, 0.3);
}

TEST(Forces, AWindGridBlendsItsCornersAndEndsAtItsBox) {
    const model::DocumentPtr grid =
        under(R"("kind": "wind_grid", "extent": [2, 2, 2], "cells": 1)");
    const glm::dvec3 fraction(0.2, 0.7, 0.4);
    glm::dvec3 blended(0);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 side(corner % 2, corner / 2 % 2, corner / 4);
        const glm::dvec3 weights = glm::mix(1.0 - fraction, fraction, side);
        blended +=
            accelerationAtPoint(grid, 2.0 * side - 1.0) * (weights.x * weights.y * weights.z);
    }
    EXPECT_TRUE(isNear(accelerationAtPoint(grid, 2.0 * fraction - 1.0), blended, 1e-3));
    EXPECT_FALSE(
        isNear(accelerationAtPoint(grid, {1, 1, 1}), accelerationAtPoint(grid, {-1, 1, 1}), 0.01));
    EXPECT_EQ(accelerationAtPoint(grid, {1.01, 0, 0}), glm::dvec3(0));
}

/// The Jacobian of a force near an arbitrary point.
glm::dmat3 jacobianOf(const model::DocumentPtr& document) {
    const glm::dvec3 position(0.3, 0.7, -0.2);
    glm::dmat3 slopes;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 nudge = glm::dmat3(0.02)[axis];
        slopes[axis] = (accelerationAtPoint(document, position + nudge) -
                        accelerationAtPoint(document, position - nudge)) /
                       0.04;
    }
    return slopes;
}

TEST(Forces, CurlNoiseHasNoDivergenceAndAPotentialNoCurl) {
    const auto divergence = [](const glm::dmat3& m) {
        return std::abs(m[0][0] + m[1][1] + m[2][2]);
    };
    const auto curl = [](const glm::dmat3& m) {
        return glm::length(glm::dvec3(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]));
    };
    const glm::dmat3 eddies =
        jacobianOf(under(R"("kind": "turbulence", "pattern": "curl", "octaves": 2)"));
    EXPECT_LT(divergence(eddies), 0.01 * curl(eddies));
    for (const char* pattern : {"f.pattern=hills", "f.pattern=lattice", "f.pattern=ripples"}) {
        const glm::dmat3 hills = jacobianOf(under(R"("kind": "potential")", {pattern}));
        EXPECT_LT(curl(hills), 0.01 * divergence(hills)) << pattern;
    }
}

TEST(Forces, TurbulenceHasItsStrengthAndChangesWithTime) {
    const model::DocumentPtr cloud =
        under(R"("kind": "turbulence", "strength": 3, "octaves": 3)",
              {"e.shape=box", "e.extent=[40,40,40]", "e.bursts.0.count=4000"});
    const sim::InstanceBatch stirred = particlesAt(cloud, 1e-3);
    EXPECT_NEAR(std::sqrt(meanOver(stirred,
                                   [&](std::size_t i) {
                                       return glm::dot(stirred.velocities[i],
                                                       stirred.velocities[i]);
                                   })),
                3e-3, 1e-4);

    const auto laterPull = [](const model::DocumentPtr& document) {
        return glm::dvec3(particlesAt(with(document, "e.bursts.0.time=2"), 2.0001).velocities[0]) *
               1e4;
    };
    EXPECT_FALSE(isNear(laterPull(cloud), initialAcceleration(cloud), 0.3));
    const model::DocumentPtr still = with(cloud, "f.change_rate=0");
    EXPECT_TRUE(isNear(laterPull(still), initialAcceleration(still), 1e-3));
}

TEST(Forces, APathCarriesParticlesAndLetsThemGoAtItsEnd) {
    const model::DocumentPtr stream = under(R"("kind": "path_force", "path": "p", "speed": 2},
        {"id": "p", "kind": "path", "points": [{"position": [0, 0, 0]}, {"position": [0, 0, 10]}])",
                                            {"e.position.z=1"});
    const sim::InstanceBatch carried = particlesAt(stream, 3);
    EXPECT_TRUE(isNear(carried.positions[0], {0, 0, 1 + 2 * (3 - 1.0 / 8)}, 0.01));
    EXPECT_TRUE(isNear(particlesAt(stream, 8).velocities[0], {0, 0, 2}, 0.01));
}

TEST(Forces, GatherSpreadsParticlesOverAMesh) {
    const sim::InstanceBatch gathered =
        particlesAt(under(R"("kind": "gather", "onto": "mesh", "mesh": "s"},
        {"id": "s", "kind": "shape", "position": [0, 5, 0], "extent": [2, 2, 2])",
                          {"e.bursts.0.count=900"}),
                    4);
    for (const glm::vec3& position : gathered.positions) {
        const glm::vec3 out = glm::abs(position - glm::vec3(0, 5, 0));
        ASSERT_NEAR(std::max({out.x, out.y, out.z}), 1, 1e-3);
    }
    EXPECT_NEAR(meanOver(gathered, [&](std::size_t i) { return gathered.positions[i].y > 5.999; }),
                1.0 / 6, 0.04);
}

TEST(Forces, MutualGravitationSwingsTwoEmittersRoundTheirCentreOfMass) {
    // Masses of 1 and 3, 4 m apart, go round at √(4 / 4³) radians a second.
    const model::DocumentPtr pair =
        under(R"("kind": "gravitation", "strength": 1, "softening": 0.001},
        {"id": "heavy", "kind": "emitter", "position": [-1, 0, 0], "mass": 3, "speed": -0.25, "lifetime": 99, "bursts": [{"count": 1}])",
              {"e.position.x=3", "e.speed=0.75"});
    const sim::Frame frame = frameAt(pair, 8);
    const glm::vec3 out(std::cos(2), std::sin(2), 0);
    EXPECT_TRUE(isNear(particlesOf(frame).positions[0], 3.0F * out, 0.01));
    EXPECT_TRUE(isNear(particlesOf(frame, "heavy").positions[0], -out, 0.01));
}

/// Each kind of force, set so that it moves the particle, and its property that scales it.
struct ForceCase {
    const char* kind;
    const char* amount;
};

class EveryForce : public testing::TestWithParam<ForceCase> {
protected:
    model::DocumentPtr document = under(
        fmt::format(
            R"("kind": "{}"{}}}, {{"id": "p", "kind": "path", "points": [{{}}, {{"position": [0, 9, 0]}}])",
            GetParam().kind,
            GetParam().kind == std::string("path_force") ? R"(, "path": "p")" : ""),
        {"e.speed=0.1", "e.bursts.0.count=2", "e.scatter=0.1"});

    static double effectOf(const model::DocumentPtr& scene) {
        return glm::distance(particlesAt(scene, 0.2).velocities[0], glm::vec3(0, 0.1, 0));
    }
};

TEST_P(EveryForce, RespectsItsVolumeAndTagsAndHasAGizmo) {
    const double full = effectOf(document);
    ASSERT_GT(full, 1e-3);
    for (const char* volume : {"sphere", "box", "cylinder"}) {
        const model::DocumentPtr kept = with(document, fmt::format("f.falloff.volume={}", volume));
        EXPECT_LT(effectOf(with(kept, "f.falloff.radii=[1,9,9]")), 1e-7);
        EXPECT_NEAR(effectOf(with(kept, "f.falloff.radii=[99,99,99]")), full, 1e-3 * full);
    }

    const model::DocumentPtr choosy = with(document, R"(f.only_tags=["smoke", "dust"])");
    EXPECT_LT(effectOf(choosy), 1e-7);
    EXPECT_EQ(effectOf(with(choosy, R"(e.tags=["dust"])")), full);
    sim::Frame frame;
    const sim::Instance instance(sim::compile(document));
    const model::DocumentPtr posed = instance.writeFrame(frame);
    EXPECT_FALSE(
        authoring::annotate(kinds::allAuthoring(), instance, frame, posed).guideOf("f").empty());
}

TEST_P(EveryForce, CanBeKeyed) {
    const model::DocumentPtr keyed = edited(document, [](model::Document& copy) {
        copy.modify("f", [](model::Object& force) {
            force.setTrack(propertyPathOf(force, GetParam().amount),
                           {model::TrackType::Number,
                            {key(0.1, 0, curves::InterpolationMethod::Step), key(0.15, 5)}});
        });
    });
    const model::DocumentPtr off = with(document, fmt::format("f.{}=0", GetParam().amount));
    EXPECT_EQ(particlesAt(keyed, 0.14).velocities, particlesAt(off, 0.14).velocities);
    EXPECT_NE(particlesAt(keyed, 0.2).velocities, particlesAt(off, 0.2).velocities);
}

INSTANTIATE_TEST_SUITE_P(
    Kinds, EveryForce,
    testing::Values(ForceCase{"gravity", "acceleration.y"}, ForceCase{"drag", "coefficient"},
                    ForceCase{"wind", "grip"}, ForceCase{"wind_grid", "grip"},
                    ForceCase{"turbulence", "strength"}, ForceCase{"potential", "strength"},
                    ForceCase{"attractor", "strength"}, ForceCase{"vortex", "strength"},
                    ForceCase{"spring", "stiffness"}, ForceCase{"path_force", "pull"},
                    ForceCase{"gather", "strength"}, ForceCase{"gravitation", "strength"}),
    [](const auto& each) { return each.param.kind; });

TEST(Falloff, FadesOverTheOuterFractionOfItsVolume) {
    const model::DocumentPtr pocket = under(
        R"("kind": "gravity", "acceleration": [0, -8, 0], "falloff": {"volume": "sphere", "radii": [4, 4, 4], "softness": 0.5})");
    EXPECT_NEAR(accelerationAtPoint(pocket, {2, 0, 0}).y, -8, 1e-3);
    EXPECT_NEAR(accelerationAtPoint(pocket, {0, 0, 3}).y, -4, 1e-3);
    EXPECT_NEAR(accelerationAtPoint(with(pocket, "f.scale=[2,2,2]"), {6, 0, 0}).y, -4, 1e-3);
}

TEST(Forces, LiveParticlesKeepTheirMassWhenTheEmittersChanges) {
    const model::DocumentPtr document = scene(R"({"id": "e", "kind": "emitter", "lifetime": 5,
        "bursts": [{"count": 10}]}, {"id": "d", "kind": "drag"})");
    sim::Instance instance(sim::compile(document));
    instance.advanceTo(toTicks(0.5));
    instance.replaceScene(sim::compile(with(document, "e.mass=2")));
    const sim::Frame frame = instance.frameAt(toTicks(1)).value();
    ASSERT_EQ(particlesOf(frame).count(), 10U);
    EXPECT_NEAR(particlesOf(frame).positions[0].y, particlesAt(document, 1).positions[0].y, 1e-4);
}

} // namespace
} // namespace ember::test
