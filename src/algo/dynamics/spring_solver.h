#pragma once

#include "algo/dynamics/ballistic_step.h"

#include <span>
#include <vector>

namespace ember::dynamics {

/// A spring between two points, whose force is proportional to its strain.
struct StrainSpring {
    std::uint32_t from;
    std::uint32_t to;
    double restLength;
    double stiffness; ///< The force at a strain of one; 0 for a broken spring.
};

/// Integrates a system of equal point masses joined by springs, over one short step.
class SpringSolver {
public:
    enum class Method { Automatic, SymplecticEuler, BackwardEuler };

    /// Beyond this many substeps, the solver falls back from symplectic to backward Euler.
    static constexpr int maxSubsteps = 200;

    /// `damping` is each spring's damping ratio (1 is critical). `springs` must outlive the solver.
    SpringSolver(std::span<const StrainSpring> springs, std::size_t points, double mass,
                 double damping);

    /// The number of substeps that symplectic Euler needs to be stable and accurate.
    int substepsFor(double seconds) const;

    /// Points that are `pinned` keep their velocities. `accelerations` are external, one per point.
    void advance(std::span<KinematicState> points, const std::vector<bool>& pinned,
                 std::span<const glm::dvec3> accelerations, double seconds, Method method) const;

private:
    void addForces(std::span<const KinematicState> points, std::vector<glm::dvec3>& forces) const;
    std::vector<glm::dvec3> solveBackwardEuler(std::span<const KinematicState> points,
                                               const std::vector<bool>& pinned,
                                               std::vector<glm::dvec3> impulses,
                                               double seconds) const;

    std::span<const StrainSpring> springs_;
    std::vector<double> dampers_;
    double mass_;
    double maxStableStep_ = 1;
};

} // namespace ember::dynamics
