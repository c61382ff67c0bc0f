#include "algo/rigs/ik.h"

#include "algo/geometry/geometry.h"
#include "algo/geometry/rotation.h"

// Eigen's vectorised sums are taken in an order that depends on alignment.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Cholesky>

#include <algorithm>

namespace ember::rigs {
namespace {

/// In units of the chain's size, squared.
constexpr double minIkDamping = 1e-5;

/// One radian of rotation error counts as this fraction of the chain's size.
constexpr double ikRotationWeight = 0.3;

/// The pull to the rest pose fades out over this fraction of the iterations, so that the final
/// iterations converge on the goals exactly.
constexpr double restWeightFadeFraction = 0.7;

/// One axis of rotation or translation of one joint.
struct IkDegreeOfFreedom {
    std::size_t joint;
    glm::dvec3 axis;
    bool translates;
    double toRest;
    double minChange = -1e9; ///< Radians from the current angle to each limit.
    double maxChange = 1e9;
    bool prefersPositive = false; ///< Whether the allowed range lies mostly above the rest angle.
};

/// Solves `normal` × change = `wanted`, keeping each degree of freedom within its limits. One that
/// would pass a limit is held there and the others are solved again. Clamping it alone would leave
/// them making up for a rotation that never happened.
Eigen::VectorXd solveWithinLimits(Eigen::MatrixXd normal, Eigen::VectorXd rightHandSide,
                                  const std::vector<IkDegreeOfFreedom>& dofs) {
    constexpr double atLimitRadians = 1e-12;
    std::vector<bool> isClamped(dofs.size());
    const auto hold = [&](int i, double change) {
        isClamped[i] = true;
        rightHandSide -= normal.col(i) * change;
        normal.row(i).setZero();
        normal.col(i).setZero();
        normal(i, i) = 1;
        rightHandSide[i] = change;
    };

    // Those that are at a limit and press against it are held from the start.
    for (int i = 0; i < rightHandSide.size(); ++i) {
        if (rightHandSide[i] > 0 ? std::abs(dofs[i].maxChange) <= atLimitRadians
                                 : std::abs(dofs[i].minChange) <= atLimitRadians)
            hold(i, 0);
    }
    for (;;) {
        Eigen::VectorXd change = normal.ldlt().solve(rightHandSide);
        bool fits = true;
        for (int i = 0; i < change.size(); ++i) {
            const double allowed =
                std::min(std::max(change[i], dofs[i].minChange), dofs[i].maxChange);
            if (!isClamped[i] && allowed != change[i]) {
                fits = false;
                hold(i, allowed);
            }
        }
        if (fits)
            return change;
    }
}

class IkSolver {
public:
    IkSolver(MutablePose& editor, const IkProblem& problem) : editor_(editor), problem_(problem) {
        for (const IkProblem::FreeJoint& free : problem.joints) {
            subtrees_.push_back(editor.skeleton().subtreeMask(free.joint));
            const glm::dvec3 middle =
                free.limits ? (free.limits->low + free.limits->high) / 2.0 : glm::dvec3(0);
            angles_.push_back(geometry::toEulerDegrees(rotationFromRest(free.joint), middle));
            for (const IkProblem::Goal& goal : problem.goals)
                chainSize_ = std::max(chainSize_, glm::distance(editor.positionOf(free.joint),
                                                                effectorPosition(goal)));
        }
        for (const IkProblem::FreeJoint& free : problem.joints)
            chainSize_ =
                std::max(chainSize_, glm::length(editor.pose().joints[free.joint].translation) *
                                         !free.translates);
    }

    void solve() {
        preBend();
        for (int iteration = 0; iteration < problem_.iterations; ++iteration) {
            const double restFade =
                std::max(0.0, 1 - iteration / (restWeightFadeFraction * problem_.iterations));
            apply(solveStep(degreesOfFreedom(), problem_.restWeight * restFade / 2));
        }
    }

private:
    /// A straight chain is singular, so it is given a small initial bend. The bend's direction does
    /// not depend on the pose, because the solution would jump wherever the direction changed.
    void preBend() {
        const double angle =
            std::min(errors().norm(), 0.1) / static_cast<double>(problem_.goals.size());
        const std::vector<IkDegreeOfFreedom> dofs = degreesOfFreedom();
        Eigen::VectorXd change(std::ssize(dofs));
        for (int i = 0; i < change.size(); ++i)
            change[i] =
                dofs[i].translates ? 0 : angle * (dofs[i].prefersPositive ? 1 : -1) / (1 + i % 3);
        apply(solveWithinLimits(Eigen::MatrixXd::Identity(change.size(), change.size()), change,
                                dofs));
    }

    glm::dvec3 effectorPosition(const IkProblem::Goal& goal) const {
        return geometry::transformPoint(editor_.matrixOf(goal.joint), goal.offset);
    }

    glm::dquat rotationFromRest(std::size_t joint) const {
        return glm::conjugate(editor_.skeleton().joints[joint].rest.rotation) *
               editor_.pose().joints[joint].rotation;
    }

    /// A joint with limits rotates about its three Euler axes. Other joints use the model's axes.
    std::vector<IkDegreeOfFreedom> degreesOfFreedom() const {
        std::vector<IkDegreeOfFreedom> dofs;
        for (std::size_t i = 0; i < problem_.joints.size(); ++i) {
            const IkProblem::FreeJoint& free = problem_.joints[i];
            const glm::dquat rest = editor_.parentRotationOf(free.joint) *
                                    editor_.skeleton().joints[free.joint].rest.rotation;
            const glm::dvec3 restDelta =
                rest * -geometry::toRotationVector(rotationFromRest(free.joint));
            const glm::dvec3& angles = angles_[i];
            for (int axis = 0; axis < 3; ++axis) {
                const glm::dvec3 unit = glm::dmat3(1)[axis];
                if (!free.limits) {
                    dofs.push_back({i, unit, false, free.translates ? 0 : restDelta[axis]});
                    continue;
                }
                const glm::dquat outer = geometry::fromEulerDegrees(
                    {0, axis < 1 ? angles.y : 0, axis < 2 ? angles.z : 0});
                dofs.push_back({i, rest * outer * unit, false, glm::radians(-angles[axis]),
                                glm::radians(free.limits->low[axis] - angles[axis]),
                                glm::radians(free.limits->high[axis] - angles[axis]),
                                free.limits->high[axis] > -free.limits->low[axis]});
            }
            for (int axis = 0; free.translates && axis < 3; ++axis)
                dofs.push_back({i, glm::dmat3(1)[axis], true, 0});
        }
        return dofs;
    }

    /// Three rows for each goal's position, and three more if it has a rotation.
    template <class Position, class Rotation>
    Eigen::VectorXd stackRows(Position position, Rotation rotation) const {
        std::vector<glm::dvec3> rows;
        for (const IkProblem::Goal& goal : problem_.goals) {
            rows.push_back(position(goal) / chainSize_);
            if (goal.rotation)
                rows.push_back(rotation(goal) * ikRotationWeight);
        }
        return Eigen::Map<Eigen::VectorXd>(&rows[0].x, 3 * std::ssize(rows));
    }

    Eigen::VectorXd errors() const {
        return stackRows(
            [this](const IkProblem::Goal& goal) { return goal.position - effectorPosition(goal); },
            [this](const IkProblem::Goal& goal) {
                return geometry::toRotationVector(*goal.rotation *
                                                  glm::conjugate(editor_.rotationOf(goal.joint)));
            });
    }

    Eigen::VectorXd jacobianColumn(const IkDegreeOfFreedom& dof) const {
        const std::vector<bool>& moved = subtrees_[dof.joint];
        const glm::dvec3 pivot = editor_.positionOf(problem_.joints[dof.joint].joint);
        return stackRows(
            [&](const IkProblem::Goal& goal) {
                if (!moved[goal.joint])
                    return glm::dvec3(0);
                return dof.translates ? dof.axis * chainSize_
                                      : glm::cross(dof.axis, effectorPosition(goal) - pivot);
            },
            [&](const IkProblem::Goal& goal) {
                return moved[goal.joint] && !dof.translates ? dof.axis : glm::dvec3(0);
            });
    }

    /// One step of damped least squares.
    Eigen::VectorXd solveStep(const std::vector<IkDegreeOfFreedom>& dofs, double restWeight) const {
        const Eigen::VectorXd error = errors();

        Eigen::MatrixXd jacobian(error.size(), std::ssize(dofs));
        Eigen::VectorXd pull(std::ssize(dofs));
        for (int i = 0; i < pull.size(); ++i)
            jacobian.col(i) = jacobianColumn(dofs[i]);

        // Out of reach, the error's curvature is its length times the lever arms. With less than
        // half of that as damping, the chain would oscillate instead of converging.
        const double levers =
            jacobian.colwise().norm().sum() / static_cast<double>(problem_.goals.size());
        const double damping = error.norm() * (error.norm() / 2 + levers / 4) + minIkDamping;
        for (int i = 0; i < pull.size(); ++i)
            pull[i] = damping * restWeight * dofs[i].toRest;
        Eigen::MatrixXd normal = jacobian.transpose().lazyProduct(jacobian);
        normal.diagonal().array() += damping;
        return solveWithinLimits(normal, jacobian.transpose().lazyProduct(error) + pull, dofs);
    }

    void apply(const Eigen::VectorXd& change) {
        SkeletonPose pose = editor_.pose();
        int next = 0;
        const auto take = [&] {
            next += 3;
            return glm::dvec3(change[next - 3], change[next - 2], change[next - 1]);
        };
        std::vector<std::pair<std::size_t, glm::dvec3>> translations;
        for (std::size_t i = 0; i < problem_.joints.size(); ++i) {
            const IkProblem::FreeJoint& free = problem_.joints[i];
            glm::dquat& rotation = pose.joints[free.joint].rotation;
            if (free.limits) {
                angles_[i] += glm::degrees(take());
                rotation = editor_.skeleton().joints[free.joint].rest.rotation *
                           geometry::fromEulerDegrees(angles_[i]);
            } else {
                const glm::dvec3 delta =
                    glm::conjugate(editor_.parentRotationOf(free.joint)) * take();
                rotation = glm::normalize(geometry::fromRotationVector(delta) * rotation);
            }
            if (free.translates)
                translations.emplace_back(free.joint, take() * chainSize_);
        }
        editor_.setPose(std::move(pose));
        for (const auto& [joint, by] : translations)
            editor_.translate(joint, by);
    }

    MutablePose& editor_;
    const IkProblem& problem_;
    std::vector<std::vector<bool>> subtrees_;
    std::vector<glm::dvec3> angles_;
    double chainSize_ = 1e-9;
};

} // namespace

void solveTwoBone(MutablePose& editor, std::size_t tip, const glm::dvec3& goal,
                  const std::optional<glm::dvec3>& pole) {
    const std::vector<Joint>& joints = editor.skeleton().joints;
    const std::optional<std::size_t> middle = joints[tip].parent;
    const std::optional<std::size_t> root = middle ? joints[*middle].parent : std::nullopt;
    if (!root)
        return;

    const glm::dvec3 start = editor.positionOf(*root);
    const glm::dvec3 upper = editor.positionOf(*middle) - start;
    const double a = glm::length(upper);
    const double b = glm::distance(editor.positionOf(tip), editor.positionOf(*middle));
    const glm::dvec3 currentAxis =
        geometry::normalizeOr(editor.positionOf(tip) - start, {0, -1, 0});
    const glm::dvec3 axis = geometry::normalizeOr(goal - start, currentAxis);
    const double reach = std::clamp(glm::distance(goal, start), std::abs(a - b), a + b);
    if (!(reach > 0))
        return;

    // The limb swings as a whole, then rolls towards the pole, which preserves the hinge axis.
    const glm::dvec3 hint = editor.rotationOf(*root) * glm::dvec3(0, 0, 1e-6 * a);
    const glm::dquat swing = geometry::fromToRotation(currentAxis, axis);
    const glm::dvec3 bent =
        swing * geometry::normalizeOr(geometry::projectOnPlane(upper + hint, currentAxis),
                                      geometry::perpendicularTo(currentAxis));
    const glm::dvec3 out =
        pole ? geometry::normalizeOr(geometry::projectOnPlane(*pole - start, axis), bent) : bent;
    const glm::dquat roll =
        glm::dot(bent, out) < -1 + 1e-9 ? glm::dquat(0, axis) : geometry::fromToRotation(bent, out);

    const double along = (a * a - b * b + reach * reach) / (2 * reach);
    const glm::dvec3 wanted = axis * along + out * std::sqrt(std::max(0.0, a * a - along * along));
    editor.rotate(*root, geometry::fromToRotation(roll * swing * upper, wanted) * roll * swing);
    editor.rotate(*middle,
                  geometry::fromToRotation(editor.positionOf(tip) - editor.positionOf(*middle),
                                           start + axis * reach - editor.positionOf(*middle)));
}

void aimJoint(MutablePose& editor, std::size_t joint, const glm::dvec3& forward,
              const glm::dvec3& target, double maxDegrees, double weight) {
    const glm::dvec3 now = editor.rotationOf(joint) * forward;
    const glm::dvec3 wanted = geometry::rotateTowards(
        now, geometry::normalizeOr(target - editor.positionOf(joint), now), maxDegrees);
    editor.rotate(joint, geometry::slerp(geometry::identityRotation,
                                         geometry::fromToRotation(now, wanted), weight));
}

void solveIk(MutablePose& editor, const IkProblem& problem) {
    if (!problem.joints.empty() && !problem.goals.empty())
        IkSolver(editor, problem).solve();
}

} // namespace ember::rigs
