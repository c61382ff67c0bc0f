#include "algo/dynamics/springs.h"

#include <algorithm>
#include <utility>

namespace ember {
namespace {

constexpr int mostGradientRounds = 60;

double dotOfAll(const std::vector<glm::dvec3>& a, const std::vector<glm::dvec3>& b) {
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
        dampers_.push_back(damping * std::sqrt(2 * mass * spring.stiffness / spring.rest));
        for (const std::uint32_t end : {spring.from, spring.to})
            sums[end] += glm::dvec2(spring.stiffness / spring.rest, dampers_.back()) * (2 / mass);
    }
    for (const glm::dvec2& sum : sums)
        longestStable_ = std::min(longestStable_,
                                  0.9 * 4 / (sum.y + std::sqrt(sum.y * sum.y + 4 * sum.x) + 1e-9));
}

int SpringSolver::substepsFor(double seconds) const {
    constexpr double longestAccurate = 1.0 / 480;
    return static_cast<int>(
        std::min(std::ceil(seconds / std::min(longestStable_, longestAccurate)), 1e9));
}

void SpringSolver::advance(std::span<Motion> points, const std::vector<bool>& held,
                           std::span<const glm::dvec3> pushes, double seconds,
                           Method method) const {
    const int needed = substepsFor(seconds);
    const bool isBackward =
        method == Method::Backward ||
        needed > (method == Method::Automatic ? mostSubsteps / 5 : mostSubsteps);
    const int substeps = isBackward ? 1 : needed;
    const double substep = seconds / substeps;
    std::vector<glm::dvec3> changes(points.size());
    for (int done = 0; done < substeps; ++done) {
        for (std::size_t i = 0; i < points.size(); ++i)
            changes[i] = pushes[i] * mass_;
        addForces(points, changes);
        for (std::size_t i = 0; i < points.size(); ++i)
            changes[i] *= held[i] ? 0 : substep / mass_;
        if (isBackward)
            changes = backwardChanges(points, held, std::move(changes), substep);
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i].velocity += changes[i];
            points[i].position += points[i].velocity * substep;
        }
    }
}

void SpringSolver::addForces(std::span<const Motion> points,
                             std::vector<glm::dvec3>& forces) const {
    for (std::size_t i = 0; i < springs_.size(); ++i) {
        const auto& [from, to, rest, stiffness] = springs_[i];
        const glm::dvec3 span = points[to].position - points[from].position;
        const double inverse = 1 / (glm::length(span) + 1e-12);
        const double parting =
            glm::dot(points[to].velocity - points[from].velocity, span) * inverse;
        const glm::dvec3 pull =
            span * (stiffness * (1 / rest - inverse) + dampers_[i] * parting * inverse);
        forces[from] += pull;
        forces[to] -= pull;
    }
}

/// One linearised step, by conjugate gradients. A compressed spring is given no sideways stiffness,
/// which keeps the system positive definite.
std::vector<glm::dvec3> SpringSolver::backwardChanges(std::span<const Motion> points,
                                                      const std::vector<bool>& held,
                                                      std::vector<glm::dvec3> impulses,
                                                      double seconds) const {
    std::vector<glm::dmat3> couplings(springs_.size());
    for (std::size_t i = 0; i < springs_.size(); ++i) {
        const auto& [from, to, rest, stiffness] = springs_[i];
        const glm::dvec3 span = points[to].position - points[from].position;
        const double length = glm::length(span) + 1e-12;
        const glm::dmat3 along = glm::outerProduct(span, span) / (length * length);
        const glm::dmat3 stiff =
            (along + (glm::dmat3(1) - along) * std::max(0.0, 1 - rest / length)) *
            (stiffness / rest * seconds * seconds / mass_);
        const glm::dvec3 coming = stiff * (points[to].velocity - points[from].velocity);
        impulses[from] += held[from] ? glm::dvec3(0) : coming;
        impulses[to] -= held[to] ? glm::dvec3(0) : coming;
        couplings[i] = stiff + along * (dampers_[i] * seconds / mass_);
    }

    std::vector<glm::dvec3> changes(points.size(), glm::dvec3(0));
    std::vector<glm::dvec3>& residual = impulses;
    std::vector<glm::dvec3> way = residual;
    double squared = dotOfAll(residual, residual);
    const double enough = 1e-8 * squared + 1e-24;
    for (int round = 0; round < mostGradientRounds && squared > enough; ++round) {
        std::vector<glm::dvec3> image = way;
        for (std::size_t i = 0; i < springs_.size(); ++i) {
            const glm::dvec3 pull = couplings[i] * (way[springs_[i].to] - way[springs_[i].from]);
            image[springs_[i].from] -= pull;
            image[springs_[i].to] += pull;
        }
        const double stride = squared / dotOfAll(way, image);
        for (std::size_t i = 0; i < points.size(); ++i) {
            changes[i] += way[i] * stride;
            residual[i] -= image[i] * (held[i] ? 0 : stride);
        }
        const double before = std::exchange(squared, dotOfAll(residual, residual));
        for (std::size_t i = 0; i < points.size(); ++i)
            way[i] = residual[i] + way[i] * (squared / before);
    }
    return changes;
}

} // namespace ember
