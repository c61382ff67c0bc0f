#include "algo/dynamics/integrator.h"

#include "algo/dynamics/ballistic_step.h"
#include "algo/dynamics/quadratic_drag.h"

#include <algorithm>
#include <optional>

namespace ember::dynamics {
namespace {

/// `out` = `base` + `rate` × `seconds` × `fraction`.
void addScaledRate(const Vec3Batch& base, const Vec3Batch& rate, const FloatBatch& seconds,
                   float fraction, std::size_t count, Vec3Batch& out) {
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < count; ++i)
            out[axis][i] = base[axis][i] + rate[axis][i] * (seconds[i] * fraction);
    }
}

void advanceBallistically(const ForceBatch& forces, const KinematicBatch& from,
                          const FloatBatch& seconds, KinematicBatch& to) {
    FloatBatch velocityDecay;
    FloatBatch velocityFactor;
    FloatBatch accelerationFactor;
    for (std::size_t i = 0; i < from.count; ++i) {
        const FloatBallisticStep step(forces.drag[i], seconds[i]);
        velocityDecay[i] = step.velocityDecay;
        velocityFactor[i] = step.velocityFactor;
        accelerationFactor[i] = step.accelerationFactor;
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < from.count; ++i) {
            const float velocity = from.velocity[axis][i];
            const float acceleration = forces.acceleration[axis][i];
            to.position[axis][i] =
                velocity * velocityFactor[i] + acceleration * accelerationFactor[i];
            to.velocity[axis][i] = velocity * velocityDecay[i] + acceleration * velocityFactor[i];
        }
    }
}

/// Drag that would reverse a body within the step makes explicit methods unstable. Such drag is
/// scaled down together with the acceleration, which preserves the terminal velocity.
void computeAccelerations(const ForceBatch& forces, const KinematicBatch& states,
                          const FloatBatch& seconds, Vec3Batch& out) {
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < states.count; ++i)
            out[axis][i] =
                (forces.acceleration[axis][i] - forces.drag[i] * states.velocity[axis][i]) /
                std::max(1.0F, forces.drag[i] * seconds[i]);
    }
}

/// Folds quadratic drag into linear drag, at the speed that each body will have after `fraction` of
/// its step.
void lineariseDrag(const KinematicBatch& states, const FloatBatch& seconds, float fraction,
                   ForceBatch& forces) {
    for (std::size_t i = 0; forces.hasQuadraticDrag && i < states.count; ++i) {
        const glm::vec3 velocity = states.velocity.at(i);
        const float span = seconds[i] * fraction;
        const float drag = forces.drag[i] + forces.quadraticDrag[i] * glm::length(velocity);
        forces.drag[i] += forces.quadraticDrag[i] *
                          glm::length(velocity + forces.acceleration.at(i) * span) /
                          (1 + drag * span);
    }
}

/// Reintegrates, in substeps, each body whose quadratic drag is too stiff for a single step.
void redoStiffSteps(const FloatBatch& linearDrag, const KinematicBatch& from,
                    const FloatBatch& seconds, KinematicBatch& to, ForceBatch& forces) {
    for (std::size_t i = 0; i < from.count; ++i) {
        const DragLaw law{forces.acceleration.at(i), linearDrag[i], forces.quadraticDrag[i]};
        const glm::dvec3 velocity = from.velocity.at(i);
        const double span = seconds[i];
        if (!(law.quadratic * (glm::length(velocity) + glm::length(law.acceleration) * span) *
                  span >
              stiffDragLoss))
            continue;

        const KinematicState result = integrateQuadraticDrag(law, velocity, span);
        to.position.set(i, result.position);
        to.velocity.set(i, result.velocity);
        if (const double distance = glm::length(result.position); distance > 0)
            forces.drag[i] = static_cast<float>(
                glm::length(velocity + law.acceleration * span - result.velocity) / distance);
    }
}

/// One stage of an explicit Runge-Kutta method: its weight in the result, and the fraction of the
/// step along its derivative at which the next stage is evaluated.
struct RungeKuttaStage {
    float weight;
    float next;
};

/// `first` holds the forces at the start of the step.
void runRungeKutta(std::initializer_list<RungeKuttaStage> stages,
                   const ForceEvaluator& evaluateForces, const KinematicBatch& from,
                   const FloatBatch& seconds, KinematicBatch& to, ForceBatch& first) {
    KinematicBatch probe = from;
    KinematicBatch change{from.count, {}, {}};
    ForceBatch later;
    Vec3Batch acceleration;
    for (const RungeKuttaStage& stage : stages) {
        ForceBatch& forces = &stage == stages.begin() ? first : later;
        if (&forces == &later)
            evaluateForces(probe, forces);
        lineariseDrag(probe, seconds, 0, forces);
        computeAccelerations(forces, probe, seconds, acceleration);
        addScaledRate(change.position, probe.velocity, seconds, stage.weight, from.count,
                      change.position);
        addScaledRate(change.velocity, acceleration, seconds, stage.weight, from.count,
                      change.velocity);
        addScaledRate(from.position, probe.velocity, seconds, stage.next, from.count,
                      probe.position);
        addScaledRate(from.velocity, acceleration, seconds, stage.next, from.count, probe.velocity);
    }
    for (std::size_t i = 0; i < from.count; ++i) {
        to.position.set(i, change.position.at(i));
        to.velocity.set(i, from.velocity.at(i) + change.velocity.at(i));
    }
}

} // namespace

void integrate(Integrator method, const ForceEvaluator& evaluateForces, const KinematicBatch& from,
               const FloatBatch& seconds, KinematicBatch& to, ForceBatch& forces) {
    to.count = from.count;
    if (method == Integrator::Leapfrog) {
        withSimd([&] {
            addScaledRate(from.position, from.velocity, seconds, 0.5F, from.count, to.position);
            for (int axis = 0; axis < 3; ++axis)
                std::copy_n(from.velocity[axis].begin(), from.count, to.velocity[axis].begin());
        });
    }
    evaluateForces(method == Integrator::Leapfrog ? to : from, forces);
    std::optional<FloatBatch> linearDrag;
    if (forces.hasQuadraticDrag)
        linearDrag = forces.drag;

    switch (method) {
    case Integrator::Leapfrog:
        withSimd([&] {
            lineariseDrag(from, seconds, 0.5F, forces);
            advanceBallistically(forces, from, seconds, to);
        });
        break;
    case Integrator::Euler:
        runRungeKutta({{1, 0}}, evaluateForces, from, seconds, to, forces);
        break;
    case Integrator::SymplecticEuler:
        runRungeKutta({{1, 0}}, evaluateForces, from, seconds, to, forces);
        addScaledRate({}, to.velocity, seconds, 1, from.count, to.position);
        break;
    case Integrator::Midpoint:
        runRungeKutta({{0, 0.5F}, {1, 0}}, evaluateForces, from, seconds, to, forces);
        break;
    case Integrator::RungeKutta4:
        runRungeKutta({{1.F / 6, 0.5F}, {1.F / 3, 0.5F}, {1.F / 3, 1}, {1.F / 6, 0}},
                      evaluateForces, from, seconds, to, forces);
        break;
    }
    if (linearDrag)
        redoStiffSteps(*linearDrag, from, seconds, to, forces);
}

void addStartingPositions(const KinematicBatch& from, KinematicBatch& to) {
    withSimd([&] {
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t i = 0; i < from.count; ++i)
                to.position[axis][i] += from.position[axis][i];
        }
    });
}

} // namespace ember::dynamics
