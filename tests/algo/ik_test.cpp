#include "algo/rigs/ik.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// A chain of 0.3 m bones that hangs straight down from the origin.
Skeleton chainOf(std::size_t bones) {
    Skeleton chain;
    chain.add({"0", {}});
    for (std::size_t i = 1; i <= bones; ++i)
        chain.add({std::to_string(i), i - 1, {{0, -0.3, 0}}});
    return chain;
}

IkProblem freeing(std::size_t joints, std::optional<IkProblem::Limits> limits = {}) {
    IkProblem problem;
    for (std::size_t i = 0; i < joints; ++i)
        problem.joints.push_back({i, limits});
    return problem;
}

glm::dvec3 anyVector(Dice& dice, double most) {
    glm::dvec3 vector;
    for (int axis = 0; axis < 3; ++axis)
        vector[axis] = dice.between(-most, most);
    return vector;
}

Poser anyPose(const Skeleton& skeleton, Dice& dice, double mostDegrees) {
    Posture posture = skeleton.rest();
    for (JointPose& joint : posture.joints)
        joint.rotation = fromEulerDegrees(anyVector(dice, mostDegrees));
    return {skeleton, posture};
}

TEST(Ik, TwoBonesReachAnyReachableGoalAndBendTowardsThePole) {
    const Skeleton arm = chainOf(2);
    Dice dice(1);
    for (int i = 0; i < 500; ++i) {
        const glm::dvec3 goal = anyPose(arm, dice, 80).positionOf(2);
        const glm::dvec3 pole = anyVector(dice, 2);
        Poser poser = anyPose(arm, dice, i % 2 * 80);
        solveTwoBone(poser, 2, goal, pole);
        ASSERT_TRUE(isNear(poser.positionOf(2), goal, 1e-6));

        const glm::dvec3 axis = glm::normalize(goal);
        const auto aside = [&](const glm::dvec3& point) {
            return glm::normalize(point - axis * glm::dot(point, axis));
        };
        ASSERT_TRUE(isNear(aside(poser.positionOf(1)), aside(pole), 1e-4));
    }
}

TEST(Ik, AChainReachesWithinAMillimetreAndKeepsItsLimits) {
    const Skeleton chain = chainOf(5);
    Dice dice(2);
    for (int i = 0; i < 200; ++i) {
        const Poser wanted = anyPose(chain, dice, 35);
        IkProblem problem = freeing(6, IkProblem::Limits{glm::dvec3(-50), glm::dvec3(50)});
        problem.goals = {{5, wanted.positionOf(5)}};
        if (i % 2 == 0)
            problem.goals[0].rotation = wanted.rotationOf(5);
        problem.restPull = i % 3 * 0.2;
        Poser poser(chain, chain.rest());
        solveIk(poser, problem);

        ASSERT_TRUE(isNear(poser.positionOf(5), wanted.positionOf(5), 1e-3)) << i;
        ASSERT_LT(angleBetween(poser.rotationOf(5),
                               problem.goals[0].rotation.value_or(poser.rotationOf(5))),
                  0.2)
            << i;
        for (const JointPose& joint : poser.posture().joints)
            ASSERT_TRUE(glm::all(
                glm::lessThan(glm::abs(toEulerDegrees(joint.rotation)), glm::dvec3(50.001))));
    }
}

TEST(Ik, AHingeStopsAtItsLimit) {
    const Skeleton bone = chainOf(1);
    IkProblem problem = freeing(1, IkProblem::Limits{{0, 0, 0}, {30, 0, 0}});
    problem.goals = {{1, {0.1, 0, -0.3}}};
    Poser poser(bone, bone.rest());
    solveIk(poser, problem);
    EXPECT_TRUE(isNear(poser.positionOf(1), {0, -0.3 * std::sqrt(0.75), -0.15}, 1e-9));
}

TEST(Ik, DoesNotJitterAsAGoalMovesOutOfReach) {
    for (const std::size_t bones : {2, 4}) {
        const Skeleton chain = chainOf(bones);
        const double length = 0.3 * static_cast<double>(bones);
        const glm::dvec3 way = glm::normalize(glm::dvec3(1, -1, 0.3));
        double lastBend = largestNumber;
        for (int millimetres = -50; millimetres < 600; ++millimetres) {
            const glm::dvec3 goal = way * (length + millimetres / 1000.0);
            Poser poser(chain, chain.rest());
            IkProblem problem = freeing(bones);
            problem.goals = {{bones, goal}};
            if (bones == 2)
                solveTwoBone(poser, 2, goal, glm::dvec3(0, 0, -1));
            else
                solveIk(poser, problem);

            // The middle joint only ever approaches the straight line, and the tip stays on that
            // line.
            const double bend = glm::length(glm::cross(poser.positionOf(bones / 2), way));
            ASSERT_LT(bend, lastBend + 5e-4) << bones << ' ' << millimetres;
            ASSERT_TRUE(
                isNear(poser.positionOf(bones), way * std::min(length, glm::length(goal)), 4e-3))
                << millimetres;
            lastBend = std::min(lastBend, bend);
        }
    }
}

TEST(Ik, UsesRedundantJointsToApproachTheRestPose) {
    const Skeleton chain = chainOf(6);
    const auto strainWith = [&](double pull) {
        Dice dice(3);
        Poser poser = anyPose(chain, dice, 50);
        IkProblem problem = freeing(6);
        problem.goals = {{6, {0.5, -1.5, 0}}};
        problem.restPull = pull;
        solveIk(poser, problem);
        EXPECT_TRUE(isNear(poser.positionOf(6), {0.5, -1.5, 0}, 1e-3));
        double strain = 0;
        for (std::size_t i = 0; i < 6; ++i)
            strain += std::pow(angleBetween(poser.posture().joints[i].rotation, noRotation), 2);
        return strain;
    };
    EXPECT_LT(strainWith(0.5), strainWith(0) / 2);
}

TEST(Skeleton, GivesEveryJointItsOwnName) {
    Skeleton skeleton;
    for (const char* name : {"a.2", "a", "a"}) {
        Joint joint;
        joint.name = name;
        skeleton.add(joint);
    }
    EXPECT_THAT(skeleton.names(), testing::ElementsAre("a.2", "a", "a.2.2"));
}

} // namespace
} // namespace ember::test
