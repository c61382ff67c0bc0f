#include "algo/dynamics/integrator.h"

#include "algo/dynamics/quadratic_drag.h"

#include <algorithm>
#include <optional>

namespace ember {
namespace {

/// Past this much drag in one step, a body is at its terminal velocity to well within rounding.
constexpr float heaviestLoss = 1e6F;

/// `out` = `base` + `rate` × `seconds` × `fraction`.
void moveOn(const Lanes3& base, const Lanes3& rate, const Lane& seconds, float share,
            std::size_t count, Lanes3& out) {
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < count; ++i)
            out[axis][i] = base[axis][i] + rate[axis][i] * (seconds[i] * share);
    }
}

/// Applies `BallisticStep` to each body, with a polynomial in place of the exponential.
void flyUnder(const Pulls& pulls, const Motions& from, const Lane& seconds, Motions& to) {
    Lane decay;
    Lane reach;
    Lane fall;
    for (std::size_t i = 0; i < from.count; ++i) {
        const float z = std::min(pulls.drag[i] * seconds[i], heaviestLoss);
        const float rising = 1 + z * (1.F / 2 + z * (1.F / 6 + z * (1.F / 24 + z * (1.F / 120))));
        const float falling =
            1.F / 2 + z * (1.F / 3 + z * (1.F / 8 + z * (1.F / 30 + z * (1.F / 120))));
        decay[i] = 1 / (1 + z * rising);
        reach[i] = seconds[i] * (rising * decay[i]);
        fall[i] = seconds[i] * seconds[i] * (falling * decay[i]);
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < from.count; ++i) {
            const float velocity = from.velocity[axis][i];
            const float push = pulls.push[axis][i];
            to.position[axis][i] = velocity * reach[i] + push * fall[i];
            to.velocity[axis][i] = velocity * decay[i] + push * reach[i];
        }
    }
}

/// Drag that would reverse a body within the step makes explicit methods unstable. Such drag is
/// scaled down together with the acceleration, which preserves the terminal velocity.
void accelerationsOf(const Pulls& pulls, const Motions& motions, const Lane& seconds, Lanes3& out) {
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < motions.count; ++i)
            out[axis][i] = (pulls.push[axis][i] - pulls.drag[i] * motions.velocity[axis][i]) /
                           std::max(1.0F, pulls.drag[i] * seconds[i]);
    }
}

/// Folds quadratic drag into linear drag, at the speed that each body will have after `fraction` of
/// its step.
void linearise(const Motions& motions, const Lane& seconds, float share, Pulls& pulls) {
    for (std::size_t i = 0; pulls.hasQuadraticDrag && i < motions.count; ++i) {
        const glm::vec3 velocity = motions.velocity.at(i);
        const float span = seconds[i] * share;
        const float drag = pulls.drag[i] + pulls.quadraticDrag[i] * glm::length(velocity);
        pulls.drag[i] += pulls.quadraticDrag[i] * glm::length(velocity + pulls.push.at(i) * span) /
                         (1 + drag * span);
    }
}

/// Reintegrates, in substeps, each body whose quadratic drag is too stiff for a single step.
void redoStiffSteps(const Lane& linearDrag, const Motions& from, const Lane& seconds, Motions& to,
                    Pulls& pulls) {
    for (std::size_t i = 0; i < from.count; ++i) {
        const DragLaw law{pulls.push.at(i), linearDrag[i], pulls.quadraticDrag[i]};
        const glm::dvec3 velocity = from.velocity.at(i);
        const double span = seconds[i];
        if (!(law.quadratic * (glm::length(velocity) + glm::length(law.push) * span) * span >
              stiffDragLoss))
            continue;

        const Motion flown = flyWithQuadraticDrag(law, velocity, span);
        to.position.set(i, flown.position);
        to.velocity.set(i, flown.velocity);
        if (const double distance = glm::length(flown.position); distance > 0)
            pulls.drag[i] = static_cast<float>(
                glm::length(velocity + law.push * span - flown.velocity) / distance);
    }
}

/// One stage of an explicit Runge-Kutta method: its weight in the result, and the fraction of the
/// step along its derivative at which the next stage is evaluated.
struct Stage {
    float weight;
    float next;
};

/// `first` holds the forces at the start of the step.
void takeStages(std::initializer_list<Stage> stages, const PullsOn& pullsOn, const Motions& from,
                const Lane& seconds, Motions& to, Pulls& first) {
    Motions probe = from;
    Motions change{from.count, {}, {}};
    Pulls later;
    Lanes3 acceleration;
    for (const Stage& stage : stages) {
        Pulls& pulls = &stage == stages.begin() ? first : later;
        if (&pulls == &later)
            pullsOn(probe, pulls);
        linearise(probe, seconds, 0, pulls);
        accelerationsOf(pulls, probe, seconds, acceleration);
        moveOn(change.position, probe.velocity, seconds, stage.weight, from.count, change.position);
        moveOn(change.velocity, acceleration, seconds, stage.weight, from.count, change.velocity);
        moveOn(from.position, probe.velocity, seconds, stage.next, from.count, probe.position);
        moveOn(from.velocity, acceleration, seconds, stage.next, from.count, probe.velocity);
    }
    for (std::size_t i = 0; i < from.count; ++i) {
        to.position.set(i, change.position.at(i));
        to.velocity.set(i, from.velocity.at(i) + change.velocity.at(i));
    }
}

} // namespace

void integrate(Integrator method, const PullsOn& pullsOn, const Motions& from, const Lane& seconds,
               Motions& to, Pulls& pulls) {
    to.count = from.count;
    if (method == Integrator::Leapfrog) {
        widely([&] {
            moveOn(from.position, from.velocity, seconds, 0.5F, from.count, to.position);
            to.velocity = from.velocity;
        });
    }
    pullsOn(method == Integrator::Leapfrog ? to : from, pulls);
    std::optional<Lane> linearDrag;
    if (pulls.hasQuadraticDrag)
        linearDrag = pulls.drag;

    switch (method) {
    case Integrator::Leapfrog:
        widely([&] {
            linearise(from, seconds, 0.5F, pulls);
            flyUnder(pulls, from, seconds, to);
        });
        break;
    case Integrator::Euler:
        takeStages({{1, 0}}, pullsOn, from, seconds, to, pulls);
        break;
    case Integrator::SymplecticEuler:
        takeStages({{1, 0}}, pullsOn, from, seconds, to, pulls);
        moveOn({}, to.velocity, seconds, 1, from.count, to.position);
        break;
    case Integrator::Midpoint:
        takeStages({{0, 0.5F}, {1, 0}}, pullsOn, from, seconds, to, pulls);
        break;
    case Integrator::RungeKutta:
        takeStages({{1.F / 6, 0.5F}, {1.F / 3, 0.5F}, {1.F / 3, 1}, {1.F / 6, 0}}, pullsOn, from,
                   seconds, to, pulls);
        break;
    }
    if (linearDrag)
        redoStiffSteps(*linearDrag, from, seconds, to, pulls);
}

void addStartingPositions(const Motions& from, Motions& to) {
    widely([&] {
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t i = 0; i < from.count; ++i)
                to.position[axis][i] += from.position[axis][i];
        }
    });
}

} // namespace ember
