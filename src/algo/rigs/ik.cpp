#include "algo/rigs/ik.h"

#include "algo/geometry/geometry.h"
#include "algo/geometry/rotation.h"

// Eigen's vectorised sums are taken in an order that depends on alignment.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Cholesky>

#include <algorithm>

namespace ember {
namespace {

/// In units of the chain's size, squared.
constexpr double leastDamping = 1e-5;

/// One radian of rotation error counts as this fraction of the chain's size.
constexpr double turnAsLength = 0.3;

/// The pull to the rest pose fades out over this fraction of the iterations, so that the final
/// iterations converge on the goals exactly.
constexpr double restingShare = 0.7;

/// One axis of rotation or translation of one joint.
struct Freedom {
    std::size_t joint;
    glm::dvec3 axis;
    bool slides;
    double toRest;
    double roomBelow = -1e9; ///< Radians from the current angle to each limit.
    double roomAbove = 1e9;
    bool bendsUp = false; ///< Whether the allowed range lies mostly above the rest angle.
};

/// Solves `normal` × change = `wanted`, keeping each degree of freedom within its limits. One that
/// would pass a limit is held there and the others are solved again. Clamping it alone would leave
/// them making up for a rotation that never happened.
Eigen::VectorXd solveWithinLimits(Eigen::MatrixXd normal, Eigen::VectorXd wanted,
                                  const std::vector<Freedom>& all) {
    constexpr double atLimitRadians = 1e-12;
    std::vector<bool> isHeld(all.size());
    const auto hold = [&](int i, double change) {
        isHeld[i] = true;
        wanted -= normal.col(i) * change;
        normal.row(i).setZero();
        normal.col(i).setZero();
        normal(i, i) = 1;
        wanted[i] = change;
    };

    // Those that are at a limit and press against it are held from the start.
    for (int i = 0; i < wanted.size(); ++i) {
        if (wanted[i] > 0 ? std::abs(all[i].roomAbove) <= atLimitRadians
                          : std::abs(all[i].roomBelow) <= atLimitRadians)
            hold(i, 0);
    }
    for (;;) {
        Eigen::VectorXd change = normal.ldlt().solve(wanted);
        bool fits = true;
        for (int i = 0; i < change.size(); ++i) {
            const double allowed =
                std::min(std::max(change[i], all[i].roomBelow), all[i].roomAbove);
            if (!isHeld[i] && allowed != change[i]) {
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
    IkSolver(Poser& poser, const IkProblem& problem) : poser_(poser), problem_(problem) {
        for (const IkProblem::FreeJoint& free : problem.joints) {
            branches_.push_back(poser.skeleton().branchOf(free.joint));
            const glm::dvec3 middle =
                free.limits ? (free.limits->low + free.limits->high) / 2.0 : glm::dvec3(0);
            angles_.push_back(toEulerDegrees(turnFromRest(free.joint), middle));
            for (const IkProblem::Goal& goal : problem.goals)
                size_ = std::max(size_, glm::distance(poser.positionOf(free.joint), pointOf(goal)));
        }
        for (const IkProblem::FreeJoint& free : problem.joints)
            size_ = std::max(size_, glm::length(poser.posture().joints[free.joint].translation) *
                                        !free.slides);
    }

    void solve() {
        kink();
        for (int round = 0; round < problem_.rounds; ++round) {
            const double resting = std::max(0.0, 1 - round / (restingShare * problem_.rounds));
            apply(stepFor(freedoms(), problem_.restPull * resting / 2));
        }
    }

private:
    /// A straight chain is singular, so it is given a small initial bend. The bend's direction does
    /// not depend on the pose, because the solution would jump wherever the direction changed.
    void kink() {
        const double angle =
            std::min(errors().norm(), 0.1) / static_cast<double>(problem_.goals.size());
        const std::vector<Freedom> all = freedoms();
        Eigen::VectorXd change(std::ssize(all));
        for (int i = 0; i < change.size(); ++i)
            change[i] = all[i].slides ? 0 : angle * (all[i].bendsUp ? 1 : -1) / (1 + i % 3);
        apply(solveWithinLimits(Eigen::MatrixXd::Identity(change.size(), change.size()), change,
                                all));
    }

    glm::dvec3 pointOf(const IkProblem::Goal& goal) const {
        return transformPoint(poser_.matrixOf(goal.joint), goal.offset);
    }

    glm::dquat turnFromRest(std::size_t joint) const {
        return glm::conjugate(poser_.skeleton().joints[joint].rest.rotation) *
               poser_.posture().joints[joint].rotation;
    }

    /// A joint with limits rotates about its three Euler axes. Other joints use the model's axes.
    std::vector<Freedom> freedoms() const {
        std::vector<Freedom> all;
        for (std::size_t i = 0; i < problem_.joints.size(); ++i) {
            const IkProblem::FreeJoint& free = problem_.joints[i];
            const glm::dquat rest = poser_.parentRotationOf(free.joint) *
                                    poser_.skeleton().joints[free.joint].rest.rotation;
            const glm::dvec3 home = rest * -toRotationVector(turnFromRest(free.joint));
            const glm::dvec3& angles = angles_[i];
            for (int axis = 0; axis < 3; ++axis) {
                const glm::dvec3 unit = glm::dmat3(1)[axis];
                if (!free.limits) {
                    all.push_back({i, unit, false, free.slides ? 0 : home[axis]});
                    continue;
                }
                const glm::dquat outer =
                    fromEulerDegrees({0, axis < 1 ? angles.y : 0, axis < 2 ? angles.z : 0});
                all.push_back({i, rest * outer * unit, false, glm::radians(-angles[axis]),
                               glm::radians(free.limits->low[axis] - angles[axis]),
                               glm::radians(free.limits->high[axis] - angles[axis]),
                               free.limits->high[axis] > -free.limits->low[axis]});
            }
            for (int axis = 0; free.slides && axis < 3; ++axis)
                all.push_back({i, glm::dmat3(1)[axis], true, 0});
        }
        return all;
    }

    /// Three rows for each goal's position, and three more if it has a rotation.
    template <class Position, class Rotation>
    Eigen::VectorXd rowsOf(Position position, Rotation rotation) const {
        std::vector<glm::dvec3> rows;
        for (const IkProblem::Goal& goal : problem_.goals) {
            rows.push_back(position(goal) / size_);
            if (goal.rotation)
                rows.push_back(rotation(goal) * turnAsLength);
        }
        return Eigen::Map<Eigen::VectorXd>(&rows[0].x, 3 * std::ssize(rows));
    }

    Eigen::VectorXd errors() const {
        return rowsOf([this](const IkProblem::Goal& goal) { return goal.position - pointOf(goal); },
                      [this](const IkProblem::Goal& goal) {
                          return toRotationVector(*goal.rotation *
                                                  glm::conjugate(poser_.rotationOf(goal.joint)));
                      });
    }

    Eigen::VectorXd columnOf(const Freedom& freedom) const {
        const std::vector<bool>& moved = branches_[freedom.joint];
        const glm::dvec3 pivot = poser_.positionOf(problem_.joints[freedom.joint].joint);
        return rowsOf(
            [&](const IkProblem::Goal& goal) {
                if (!moved[goal.joint])
                    return glm::dvec3(0);
                return freedom.slides ? freedom.axis * size_
                                      : glm::cross(freedom.axis, pointOf(goal) - pivot);
            },
            [&](const IkProblem::Goal& goal) {
                return moved[goal.joint] && !freedom.slides ? freedom.axis : glm::dvec3(0);
            });
    }

    /// One step of damped least squares.
    Eigen::VectorXd stepFor(const std::vector<Freedom>& all, double restPull) const {
        const Eigen::VectorXd error = errors();

        Eigen::MatrixXd jacobian(error.size(), std::ssize(all));
        Eigen::VectorXd pull(std::ssize(all));
        for (int i = 0; i < pull.size(); ++i)
            jacobian.col(i) = columnOf(all[i]);

        // Out of reach, the error's curvature is its length times the lever arms. With less than
        // half of that as damping, the chain would oscillate instead of converging.
        const double levers =
            jacobian.colwise().norm().sum() / static_cast<double>(problem_.goals.size());
        const double damping = error.norm() * (error.norm() / 2 + levers / 4) + leastDamping;
        for (int i = 0; i < pull.size(); ++i)
            pull[i] = damping * restPull * all[i].toRest;
        Eigen::MatrixXd normal = jacobian.transpose().lazyProduct(jacobian);
        normal.diagonal().array() += damping;
        return solveWithinLimits(normal, jacobian.transpose().lazyProduct(error) + pull, all);
    }

    void apply(const Eigen::VectorXd& change) {
        Posture posture = poser_.posture();
        int next = 0;
        const auto take = [&] {
            next += 3;
            return glm::dvec3(change[next - 3], change[next - 2], change[next - 1]);
        };
        std::vector<std::pair<std::size_t, glm::dvec3>> slides;
        for (std::size_t i = 0; i < problem_.joints.size(); ++i) {
            const IkProblem::FreeJoint& free = problem_.joints[i];
            glm::dquat& rotation = posture.joints[free.joint].rotation;
            if (free.limits) {
                angles_[i] += glm::degrees(take());
                rotation = poser_.skeleton().joints[free.joint].rest.rotation *
                           fromEulerDegrees(angles_[i]);
            } else {
                const glm::dvec3 turn =
                    glm::conjugate(poser_.parentRotationOf(free.joint)) * take();
                rotation = glm::normalize(fromRotationVector(turn) * rotation);
            }
            if (free.slides)
                slides.emplace_back(free.joint, take() * size_);
        }
        poser_.set(std::move(posture));
        for (const auto& [joint, by] : slides)
            poser_.move(joint, by);
    }

    Poser& poser_;
    const IkProblem& problem_;
    std::vector<std::vector<bool>> branches_;
    std::vector<glm::dvec3> angles_;
    double size_ = 1e-9;
};

} // namespace

void solveTwoBone(Poser& poser, std::size_t tip, const glm::dvec3& goal,
                  const std::optional<glm::dvec3>& pole) {
    const std::vector<Joint>& joints = poser.skeleton().joints;
    const std::optional<std::size_t> middle = joints[tip].parent;
    const std::optional<std::size_t> root = middle ? joints[*middle].parent : std::nullopt;
    if (!root)
        return;

    const glm::dvec3 start = poser.positionOf(*root);
    const glm::dvec3 upper = poser.positionOf(*middle) - start;
    const double a = glm::length(upper);
    const double b = glm::distance(poser.positionOf(tip), poser.positionOf(*middle));
    const glm::dvec3 was = directionOf(poser.positionOf(tip) - start, {0, -1, 0});
    const glm::dvec3 axis = directionOf(goal - start, was);
    const double reach = std::clamp(glm::distance(goal, start), std::abs(a - b), a + b);
    if (!(reach > 0))
        return;

    // The limb swings as a whole, then rolls towards the pole, which preserves the hinge axis.
    const glm::dvec3 hint = poser.rotationOf(*root) * glm::dvec3(0, 0, 1e-6 * a);
    const glm::dquat swing = turnBetween(was, axis);
    const glm::dvec3 bent = swing * directionOf(squareTo(upper + hint, was), perpendicularTo(was));
    const glm::dvec3 out = pole ? directionOf(squareTo(*pole - start, axis), bent) : bent;
    const glm::dquat roll =
        glm::dot(bent, out) < -1 + 1e-9 ? glm::dquat(0, axis) : turnBetween(bent, out);

    const double along = (a * a - b * b + reach * reach) / (2 * reach);
    const glm::dvec3 wanted = axis * along + out * std::sqrt(std::max(0.0, a * a - along * along));
    poser.turn(*root, turnBetween(roll * swing * upper, wanted) * roll * swing);
    poser.turn(*middle, turnBetween(poser.positionOf(tip) - poser.positionOf(*middle),
                                    start + axis * reach - poser.positionOf(*middle)));
}

void aimJoint(Poser& poser, std::size_t joint, const glm::dvec3& ahead, const glm::dvec3& target,
              double mostDegrees, double weight) {
    const glm::dvec3 now = poser.rotationOf(joint) * ahead;
    const glm::dvec3 wanted =
        turnTowards(now, directionOf(target - poser.positionOf(joint), now), mostDegrees);
    poser.turn(joint, slerp(noRotation, turnBetween(now, wanted), weight));
}

void solveIk(Poser& poser, const IkProblem& problem) {
    if (!problem.joints.empty() && !problem.goals.empty())
        IkSolver(poser, problem).solve();
}

} // namespace ember
