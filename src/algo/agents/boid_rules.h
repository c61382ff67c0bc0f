#pragma once

#include "algo/agents/neighbour_grid.h"

/// The parts of a boid's step that are the same for every agent, in SIMD. Each function fills some
/// columns of a batch from those that are listed before them. The results are bit-identical on
/// every machine.
namespace ember::agents {

/// What all the boids of a flock share in one step.
struct BoidSettings {
    float seconds;
    bool isPlanar;
    float radius;
    float cohesionRadius;
    glm::vec2 maxTurn; ///< Cosine and sine.
    glm::vec2 maxClimb;
    float banking;
};

/// A flag is 1 or 0.
struct BoidBatch {
    std::size_t count = 0;
    Vec3Column velocity{};
    Vec3Column facing{};
    FloatColumn bank{};

    Vec3Column heading{}; ///< From `computeHeadings`.

    FloatColumn maxSpeed{};
    FloatColumn maxAcceleration{};
    FloatColumn minSpeed{};
    FloatColumn speedLimit{}; ///< Above `maxSpeed` while the agent slows down to that.
    FloatColumn canStop{};
    FloatColumn climbsFreely{};
    NeighbourSumColumns neighbours{};

    /// From `computeFlockingForces`, before weighting.
    Vec3Column separation{};
    Vec3Column alignment{};
    Vec3Column cohesion{};

    Vec3Column steering{};        ///< The sum of the weighted forces, of any length.
    Vec3Column desiredVelocity{}; ///< From `integrateVelocities`.

    Vec3Column displacement{};
    FloatColumn distance{}; ///< From `orientBoids`, which also updates `facing` and `bank`.
};

void computeHeadings(BoidBatch& batch);
void computeFlockingForces(BoidBatch& batch, const BoidSettings& settings);

/// Applies the limits of force, climb, turn and speed.
void integrateVelocities(BoidBatch& batch, const BoidSettings& settings);

void orientBoids(BoidBatch& batch, const BoidSettings& settings);

} // namespace ember::agents
