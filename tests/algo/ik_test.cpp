#include "algo/rigs/ik.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

/// A chain of 0.3 m bones that hangs straight down from the origin.
rigs::Skeleton chainOf(std::size_t bones) {
    rigs::Skeleton chain;
    chain.add({"0", {}});
    for (std::size_t i = 1; i <= bones; ++i)
        chain.add({std::to_string(i), i - 1, {{0, -0.3, 0}}});
    return chain;
}

rigs::IkProblem problemWithFreeJoints(std::size_t joints,
                                      std::optional<rigs::IkProblem::Limits> limits = {}) {
    rigs::IkProblem problem;
    for (std::size_t i = 0; i < joints; ++i)
        problem.joints.push_back({i, limits});
    return problem;
}

glm::dvec3 randomVector(SeededRandom& rng, double limit) {
    glm::dvec3 vector;
    for (int axis = 0; axis < 3; ++axis)
        vector[axis] = rng.between(-limit, limit);
    return vector;
}

rigs::MutablePose randomPose(const rigs::Skeleton& skeleton, SeededRandom& rng, double maxDegrees) {
    rigs::SkeletonPose pose = skeleton.restPose();
    for (rigs::JointPose& joint : pose.joints)
        joint.rotation = geometry::fromEulerDegrees(randomVector(rng, maxDegrees));
    return {skeleton, pose};
}

TEST(Ik, TwoBonesReachAnyReachableGoalAndBendTowardsThePole) {
    const rigs::Skeleton arm = chainOf(2);
    SeededRandom rng(1);
    for (int i = 0; i < 500; ++i) {
        const glm::dvec3 goal = randomPose(arm, rng, 80).positionOf(2);
        const glm::dvec3 pole = randomVector(rng, 2);
        rigs::MutablePose editor = randomPose(arm, rng, i % 2 * 80);
        rigs::solveTwoBone(editor, 2, goal, pole);
        ASSERT_TRUE(isNear(editor.positionOf(2), goal, 1e-6));

        const glm::dvec3 axis = glm::normalize(goal);
        const auto aside = [&](const glm::dvec3& point) {
            return glm::normalize(point - axis * glm::dot(point, axis));
        };
        ASSERT_TRUE(isNear(aside(editor.positionOf(1)), aside(pole), 1e-4));
    }
}

TEST(Ik, AChainReachesWithinAMillimetreAndKeepsItsLimits) {
    const rigs::Skeleton chain = chainOf(5);
    SeededRandom rng(2);
    for (int i = 0; i < 200; ++i) {
        const rigs::MutablePose wanted = randomPose(chain, rng, 35);
        rigs::IkProblem problem =
            problemWithFreeJoints(6, rigs::IkProblem::Limits{glm::dvec3(-50), glm::dvec3(50)});
        problem.goals = {{5, wanted.positionOf(5)}};
        if (i % 2 == 0)
            problem.goals[0].rotation = wanted.rotationOf(5);
        problem.restWeight = i % 3 * 0.2;
        rigs::MutablePose editor(chain, chain.restPose());
        rigs::solveIk(editor, problem);

        ASSERT_TRUE(isNear(editor.positionOf(5), wanted.positionOf(5), 1e-3)) << i;
        ASSERT_LT(angleBetween(editor.rotationOf(5),
                               problem.goals[0].rotation.value_or(editor.rotationOf(5))),
                  0.2)
            << i;
        for (const rigs::JointPose& joint : editor.pose().joints)
            ASSERT_TRUE(glm::all(glm::lessThan(glm::abs(geometry::toEulerDegrees(joint.rotation)),
                                               glm::dvec3(50.001))));
    }
}

TEST(Ik, AHingeStopsAtItsLimit) {
    const rigs::Skeleton bone = chainOf(1);
    rigs::IkProblem problem =
        problemWithFreeJoints(1, rigs::IkProblem::Limits{{0, 0, 0}, {30, 0, 0}});
    problem.goals = {{1, {0.1, 0, -0.3}}};
    rigs::MutablePose editor(bone, bone.restPose());
    rigs::solveIk(editor, problem);
    EXPECT_TRUE(isNear(editor.positionOf(1), {0, -0.3 * std::sqrt(0.75), -0.15}, 1e-9));
}

TEST(Ik, DoesNotJitterAsAGoalMovesOutOfReach) {
    for (const std::size_t bones : {2, 4}) {
        const rigs::Skeleton chain = chainOf(bones);
        const double length = 0.3 * static_cast<double>(bones);
        const glm::dvec3 direction = glm::normalize(glm::dvec3(1, -1, 0.3));
        double lastBend = model::maxPropertyValue;
        for (int millimetres = -50; millimetres < 600; ++millimetres) {
            const glm::dvec3 goal = direction * (length + millimetres / 1000.0);
            rigs::MutablePose editor(chain, chain.restPose());
            rigs::IkProblem problem = problemWithFreeJoints(bones);
            problem.goals = {{bones, goal}};
            if (bones == 2)
                rigs::solveTwoBone(editor, 2, goal, glm::dvec3(0, 0, -1));
            else
                rigs::solveIk(editor, problem);

            // The middle joint only ever approaches the straight line, and the tip stays on that
            // line.
            const double bend = glm::length(glm::cross(editor.positionOf(bones / 2), direction));
            ASSERT_LT(bend, lastBend + 5e-4) << bones << ' ' << millimetres;
            ASSERT_TRUE(isNear(editor.positionOf(bones),
                               direction * std::min(length, glm::length(goal)), 4e-3))
                << millimetres;
            lastBend = std::min(lastBend, bend);
        }
    }
}

TEST(Ik, UsesRedundantJointsToApproachTheRestPose) {
    const rigs::Skeleton chain = chainOf(6);
    const auto strainWith = [&](double pull) {
        SeededRandom rng(3);
        rigs::MutablePose editor = randomPose(chain, rng, 50);
        rigs::IkProblem problem = problemWithFreeJoints(6);
        problem.goals = {{6, {0.5, -1.5, 0}}};
        problem.restWeight = pull;
        rigs::solveIk(editor, problem);
        EXPECT_TRUE(isNear(editor.positionOf(6), {0.5, -1.5, 0}, 1e-3));
        double strain = 0;
        for (std::size_t i = 0; i < 6; ++i)
            strain += std::pow(
                angleBetween(editor.pose().joints[i].rotation, geometry::identityRotation), 2);
        return strain;
    };
    EXPECT_LT(strainWith(0.5), strainWith(0) / 2);
}

TEST(Skeleton, GivesEveryJointItsOwnName) {
    rigs::Skeleton skeleton;
    for (const char* name : {"a.2", "a", "a"}) {
        rigs::Joint joint;
        joint.name = name;
        skeleton.add(joint);
    }
    EXPECT_THAT(skeleton.names(), testing::ElementsAre("a.2", "a", "a.2.2"));
}

} // namespace
} // namespace ember::test
