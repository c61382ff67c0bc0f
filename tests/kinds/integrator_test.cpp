#include "algo/dynamics/barnes_hut.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

#include <numbers>

namespace ember::test {
namespace {

TEST(Integrators, EachShowsItsOrderOfConvergence) {
    // A damped spring, let go at x = 1: x = e^(−t/2) (cos wt + sin wt / 2w).
    const model::DocumentPtr spring =
        scene(R"({"id": "f", "kind": "spring", "stiffness": 25, "damping": 1},
        {"id": "e", "kind": "emitter", "position": [1, 0, 0], "speed": 0, "bursts": [{"count": 1}]})");
    const double w = std::sqrt(25 - 0.25);
    const glm::dvec2 exact =
        std::exp(-0.5) * glm::dvec2(std::cos(w) + std::sin(w) / (2 * w), -5 / w * std::sin(w));

    const std::vector<std::tuple<std::string, int, int>> methods{{"euler", 1, 200},
                                                                 {"symplectic-euler", 1, 200},
                                                                 {"leapfrog", 2, 40},
                                                                 {"midpoint", 2, 40},
                                                                 {"rk4", 4, 10}};
    for (const auto& [name, order, steps] : methods) {
        const model::DocumentPtr document = with(spring, "e.integrator=" + name);
        const auto errorAt = [&](int rate) {
            const sim::InstanceBatch end =
                particlesAt(with(document, fmt::format("scene.step_rate={}", rate)), 1);
            return glm::distance(exact, {end.positions[0].x, end.velocities[0].x / 5});
        };
        EXPECT_NEAR(std::log2(errorAt(steps) / errorAt(2 * steps)), order, 0.1) << name;
    }
}

/// The largest relative energy error of an elliptical orbit over these revolutions.
double energyDrift(const std::string& integrator, int firstTurn, int lastTurn) {
    sim::SeekableSimulation simulation(
        with(scene(R"({"id": "sun", "kind": "attractor", "law": "inverse-square", "strength": 1},
        {"id": "e", "kind": "emitter", "position": [1, 0, 0], "speed": 1.1, "lifetime": 9000, "bursts": [{"count": 1}]})"),
             "e.integrator=" + integrator));
    const double energy = 1.1 * 1.1 / 2 - 1;
    const double period = 2 * std::numbers::pi * std::pow(-2 * energy, -1.5);
    double worst = 0;
    for (int tenth = 10 * firstTurn; tenth <= 10 * lastTurn; ++tenth) {
        const sim::InstanceBatch now =
            particlesOf(simulation.frameAt(toTicks(period * tenth / 10)));
        const double speed = glm::length(now.velocities[0]);
        worst = std::max(
            worst, std::abs((speed * speed / 2 - 1 / glm::length(now.positions[0])) / energy - 1));
    }
    return worst;
}

TEST(Integrators, ASymplecticOrbitKeepsItsEnergyOverAHundredRevolutions) {
    EXPECT_LT(energyDrift("symplectic-euler", 0, 100), 0.005);
    EXPECT_LT(energyDrift("leapfrog", 0, 100), 0.0005);
    EXPECT_GT(energyDrift("euler", 99, 100), 0.5);
}

/// The mean error in acceleration over all bodies, relative to the direct sum.
double meanAccelerationError(const std::vector<dynamics::PointMass>& bodies) {
    const model::Object gravitation = scene(R"({"id": "f", "kind": "gravitation"})")->at("f");
    const double opening = gravitation.value(propertyPathOf(gravitation, "opening")).as<double>();
    constexpr double softening = 0.01;
    const dynamics::BarnesHut tree(bodies, static_cast<float>(opening),
                                   static_cast<float>(softening));
    double sum = 0;
    for (const dynamics::PointMass& body : bodies) {
        glm::dvec3 direct(0);
        for (const dynamics::PointMass& other : bodies) {
            const glm::dvec3 offset = other.position - body.position;
            direct += offset * (other.mass /
                                std::pow(glm::dot(offset, offset) + softening * softening, 1.5));
        }
        sum += glm::distance(glm::dvec3(tree.accelerationAt(body.position, body.key)), direct) /
               glm::length(direct);
    }
    return sum / static_cast<double>(bodies.size());
}

TEST(BarnesHut, IsWithinOnePercentOfTheDirectSumAtItsDefaultOpening) {
    SeededRandom rng(3);
    for (const char* layout : {"cloud", "disc", "clumps"}) {
        std::vector<dynamics::PointMass> bodies;
        for (std::uint64_t i = 0; i < 2000; ++i) {
            glm::dvec3 place{rng.between(-1, 1), rng.between(-1, 1), rng.between(-1, 1)};
            if (layout[0] == 'd')
                place.y /= 20;
            else if (layout[2] == 'u')
                place = place * glm::dot(place, place) + glm::dvec3(i % 3 * 4, i % 2 * 3, 0);
            bodies.push_back({place, static_cast<float>(rng.between(0.5, 2)), i});
        }
        const double error = meanAccelerationError(bodies);
        RecordProperty(layout, std::to_string(error));
        EXPECT_LT(error, 0.01) << layout;
    }
}

} // namespace
} // namespace ember::test
