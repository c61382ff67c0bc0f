#pragma once

#include "algo/dynamics/flight.h"

#include <span>
#include <vector>

namespace ember {

struct StrainSpring {
    std::uint32_t from;
    std::uint32_t to;
    double rest;
    double stiffness; ///< The force at a strain of one. At 0 it is broken.
};

/// Equal masses joined by springs, over a short time.
class SpringSolver {
public:
    enum class Method { Automatic, Symplectic, Backward };

    /// Past this, symplectic Euler gives way to backward Euler.
    static constexpr int mostSubsteps = 200;

    /// `damping` is each spring's share of critical. The springs must outlive it.
    SpringSolver(std::span<const StrainSpring> springs, std::size_t points, double mass,
                 double damping);

    /// The fewest in which symplectic Euler is stable.
    int substepsFor(double seconds) const;

    /// Points that are `held` keep to their velocities. `pushes` are accelerations.
    void advance(std::span<Motion> points, const std::vector<bool>& held,
                 std::span<const glm::dvec3> pushes, double seconds, Method method) const;

private:
    void addForces(std::span<const Motion> points, std::vector<glm::dvec3>& forces) const;
    std::vector<glm::dvec3> backwardChanges(std::span<const Motion> points,
                                            const std::vector<bool>& held,
                                            std::vector<glm::dvec3> impulses, double seconds) const;

    std::span<const StrainSpring> springs_;
    std::vector<double> dampers_;
    double mass_;
    double longestStable_ = 1;
};

} // namespace ember
