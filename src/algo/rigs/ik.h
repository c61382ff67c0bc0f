#pragma once

#include "algo/rigs/skeleton.h"

/// Inverse kinematics. All points are in the model's space.
namespace ember {

/// Bends the two bones above `tip` so that it reaches `goal`, with the joint between them towards
/// `pole`, or else the way that it is bent already. Out of reach, they point straight at the goal.
/// A tip with fewer than two joints above it is left alone.
void solveTwoBone(Poser& poser, std::size_t tip, const glm::dvec3& goal,
                  const std::optional<glm::dvec3>& pole = std::nullopt);

/// Turns a joint so that its own `ahead` points at a target, by at most so many degrees.
void aimJoint(Poser& poser, std::size_t joint, const glm::dvec3& ahead, const glm::dvec3& target,
              double mostDegrees, double weight);

struct IkProblem {
    /// Degrees from the joint's rest, about its X, then Y, then Z.
    struct Limits {
        glm::dvec3 low;
        glm::dvec3 high;
    };

    struct FreeJoint {
        std::size_t joint;
        std::optional<Limits> limits{};
        bool slides = false; ///< It may also move.
    };

    struct Goal {
        std::size_t joint;
        glm::dvec3 position;
        std::optional<glm::dquat> rotation{};
        glm::dvec3 offset{0}; ///< Of the point that is to reach it, in the joint's space.
    };

    std::vector<FreeJoint> joints;
    std::vector<Goal> goals;

    /// From 0 to 1: how hard any freedom that the goals leave is spent on nearing the rest pose.
    double restPull = 0;
    int rounds = 60;
};

/// Damped least squares. The damping grows with the error and the number of rounds is fixed, so
/// the answer moves smoothly with the goals, even out of reach.
void solveIk(Poser& poser, const IkProblem& problem);

} // namespace ember
