#include "algo/dynamics/spring_solver.h"

#include <algorithm>
#include <utility>

namespace ember::dynamics {
namespace {

constexpr int maxConjugateGradientIterations = 60;

double sumOfDots(const std::vector<glm::dvec3>& a, const std::vector<glm::dvec3>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += glm::dot(a[i], b[i]);
    return sum;
}

} // namespace

/// Symplectic Euler is stable while K dt² + 2 C dt < 4, where K and C bound the stiffness and
/// damping per unit mass.
SpringSolver::SpringSolver(std::span<const StrainSpring> springs, std::size_t points, double mass,
                           double damping)
    : springs_(springs), mass_(mass) {
    std::vector<glm::dvec2> sums(points, glm::dvec2(0));
    for (const StrainSpring& spring : springs) {
        dampers_.push_back(damping * std::sqrt(2 * mass * spring.stiffness / spring.restLength));
        for (const std::uint32_t end : {spring.from, spring.to})
            sums[end] +=
                glm::dvec2(spring.stiffness / spring.restLength, dampers_.back()) * (2 / mass);
    }
    for (const glm::dvec2& sum : sums)
        maxStableStep_ = std::min(maxStableStep_,
                                  0.9 * 4 / (sum.y + std::sqrt(sum.y * sum.y + 4 * sum.x) + 1e-9));
}

int SpringSolver::substepsFor(double seconds) const {
    constexpr double maxAccurateStep = 1.0 / 480;
    return static_cast<int>(
        std::min(std::ceil(seconds / std::min(maxStableStep_, maxAccurateStep)), 1e9));
}

void SpringSolver::advance(std::span<KinematicState> points, const std::vector<bool>& pinned,
                           std::span<const glm::dvec3> accelerations, double seconds,
                           Method method) const {
    const int needed = substepsFor(seconds);
    const bool isBackward = method == Method::BackwardEuler ||
                            needed > (method == Method::Automatic ? maxSubsteps / 5 : maxSubsteps);
    const int substeps = isBackward ? 1 : needed;
    const double substep = seconds / substeps;
    std::vector<glm::dvec3> velocityChanges(points.size());
    for (int done = 0; done < substeps; ++done) {
        for (std::size_t i = 0; i < points.size(); ++i)
            velocityChanges[i] = accelerations[i] * mass_;
        addForces(points, velocityChanges);
        for (std::size_t i = 0; i < points.size(); ++i)
            velocityChanges[i] *= pinned[i] ? 0 : substep / mass_;
        if (isBackward)
            velocityChanges =
                solveBackwardEuler(points, pinned, std::move(velocityChanges), substep);
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i].velocity += velocityChanges[i];
            points[i].position += points[i].velocity * substep;
        }
    }
}

void SpringSolver::addForces(std::span<const KinematicState> points,
                             std::vector<glm::dvec3>& forces) const {
    for (std::size_t i = 0; i < springs_.size(); ++i) {
        const auto& [from, to, restLength, stiffness] = springs_[i];
        const glm::dvec3 span = points[to].position - points[from].position;
        const double inverse = 1 / (glm::length(span) + 1e-12);
        const double separationSpeed =
            glm::dot(points[to].velocity - points[from].velocity, span) * inverse;
        const glm::dvec3 force = span * (stiffness * (1 / restLength - inverse) +
                                         dampers_[i] * separationSpeed * inverse);
        forces[from] += force;
        forces[to] -= force;
    }
}

/// One linearised step, by conjugate gradients. A compressed spring is given no sideways stiffness,
/// which keeps the system positive definite.
std::vector<glm::dvec3> SpringSolver::solveBackwardEuler(std::span<const KinematicState> points,
                                                         const std::vector<bool>& pinned,
                                                         std::vector<glm::dvec3> impulses,
                                                         double seconds) const {
    std::vector<glm::dmat3> couplings(springs_.size());
    for (std::size_t i = 0; i < springs_.size(); ++i) {
        const auto& [from, to, restLength, stiffness] = springs_[i];
        const glm::dvec3 span = points[to].position - points[from].position;
        const double length = glm::length(span) + 1e-12;
        const glm::dmat3 along = glm::outerProduct(span, span) / (length * length);
        const glm::dmat3 stiff =
            (along + (glm::dmat3(1) - along) * std::max(0.0, 1 - restLength / length)) *
            (stiffness / restLength * seconds * seconds / mass_);
        const glm::dvec3 predictedImpulse = stiff * (points[to].velocity - points[from].velocity);
        impulses[from] += pinned[from] ? glm::dvec3(0) : predictedImpulse;
        impulses[to] -= pinned[to] ? glm::dvec3(0) : predictedImpulse;
        couplings[i] = stiff + along * (dampers_[i] * seconds / mass_);
    }

    std::vector<glm::dvec3> velocityChanges(points.size(), glm::dvec3(0));
    std::vector<glm::dvec3>& residual = impulses;
    std::vector<glm::dvec3> direction = residual;
    double squared = sumOfDots(residual, residual);
    const double tolerance = 1e-8 * squared + 1e-24;
    for (int iteration = 0; iteration < maxConjugateGradientIterations && squared > tolerance;
         ++iteration) {
        std::vector<glm::dvec3> product = direction;
        for (std::size_t i = 0; i < springs_.size(); ++i) {
            const glm::dvec3 force =
                couplings[i] * (direction[springs_[i].to] - direction[springs_[i].from]);
            product[springs_[i].from] -= force;
            product[springs_[i].to] += force;
        }
        const double stepLength = squared / sumOfDots(direction, product);
        for (std::size_t i = 0; i < points.size(); ++i) {
            velocityChanges[i] += direction[i] * stepLength;
            residual[i] -= product[i] * (pinned[i] ? 0 : stepLength);
        }
        const double before = std::exchange(squared, sumOfDots(residual, residual));
        for (std::size_t i = 0; i < points.size(); ++i)
            direction[i] = residual[i] + direction[i] * (squared / before);
    }
    return velocityChanges;
}

} // namespace ember::dynamics
