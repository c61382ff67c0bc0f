#pragma once

#include "algo/rigs/skeleton.h"

/// Inverse kinematics. All points are in model space.
namespace ember::rigs {

/// Bends the two bones above `tip` so that the tip reaches `goal`. The middle joint points towards
/// `pole`, or keeps its current bend direction if there is no pole. Out of reach, the bones point
/// straight at the goal. Does nothing if the tip has fewer than two ancestors.
void solveTwoBone(MutablePose& editor, std::size_t tip, const glm::dvec3& goal,
                  const std::optional<glm::dvec3>& pole = std::nullopt);

/// Rotates a joint by at most `maxDegrees`, so that its local `forward` axis points at `target`.
void aimJoint(MutablePose& editor, std::size_t joint, const glm::dvec3& forward,
              const glm::dvec3& target, double maxDegrees, double weight);

/// The input to `solveIk`: the joints that may move, and the goals to reach.
struct IkProblem {
    /// Euler angles in degrees from the joint's rest pose, about its X, then Y, then Z.
    struct Limits {
        glm::dvec3 low;
        glm::dvec3 high;
    };

    struct FreeJoint {
        std::size_t joint;
        std::optional<Limits> limits{};
        bool translates = false; ///< Whether the joint may translate as well as rotate.
    };

    struct Goal {
        std::size_t joint;
        glm::dvec3 position;
        std::optional<glm::dquat> rotation{};
        glm::dvec3 offset{0}; ///< The end effector's position in the joint's space.
    };

    std::vector<FreeJoint> joints;
    std::vector<Goal> goals;

    /// How strongly redundant degrees of freedom are pulled towards the rest pose, from 0 to 1.
    double restWeight = 0;
    int iterations = 60;
};

/// Solves by damped least squares. The damping grows with the error and the iteration count is
/// fixed, so the solution varies smoothly with the goals, even out of reach.
void solveIk(MutablePose& editor, const IkProblem& problem);

} // namespace ember::rigs
