#include "kinds/characters/pose_evaluator.h"

#include "algo/rigs/figure.h"

namespace ember::characters {
namespace {

constexpr double ikReleaseSeconds = 0.3;

std::optional<rigs::IkProblem::Limits> ikLimitsOfJoint(const Character& character,
                                                       const std::string& joint) {
    for (const Character::JointLimit& limit : character.jointLimits) {
        if (limit.joint == joint)
            return rigs::IkProblem::Limits{glm::min(limit.minAngles, limit.maxAngles),
                                           glm::max(limit.minAngles, limit.maxAngles)};
    }
    return rigs::builtInRig(character.rig) ? std::optional(rigs::figureJointLimits(joint))
                                           : std::nullopt;
}

/// Solves the limb below the first branch point on its own first, so that the trunk leans only for
/// what the limb cannot reach. The problem's joints run from the tip, whose own fingers do not
/// count as a branch.
void solveLimbFirst(rigs::MutablePose& mutablePose, rigs::IkProblem fullChain) {
    constexpr std::size_t minLimbBones = 2;
    const auto isBranchPoint = [&](const rigs::IkProblem::FreeJoint& free) {
        return free.joint != fullChain.goals.front().joint &&
               std::ranges::count(mutablePose.skeleton().joints, std::optional(free.joint),
                                  &rigs::Joint::parent) > 1;
    };
    rigs::IkProblem limb = fullChain;
    limb.joints.erase(std::ranges::find_if(limb.joints, isBranchPoint), limb.joints.end());
    if (limb.joints.size() >= minLimbBones && limb.joints.size() < fullChain.joints.size()) {
        rigs::solveIk(mutablePose, limb);
        fullChain.restWeight = 0;
    }
    rigs::solveIk(mutablePose, fullChain);
}

} // namespace

const model::Document& ikGoalDocumentOf(const model::Document& document) {
    const sim::SimulatedPoses* simulatedPoses = document.simulatedPoses().get();
    return simulatedPoses && simulatedPoses->ikGoalDocument ? *simulatedPoses->ikGoalDocument
                                                            : document;
}

PoseEvaluator::PoseEvaluator(const sim::EvalContext& context, const CharacterModel& model,
                             const Character& character)
    : model_(model), character_(character), time_(context.time),
      anchor_(sim::basePose(context.document, context.object, context.time)) {
    const model::Document& document = ikGoalDocumentOf(context.document);
    const auto poseOf = [&](const model::ObjectId& id) {
        const model::Object* object = document.findReferenced(id);
        return object ? std::optional(sim::rigidPose(document, *object, context.time))
                      : std::nullopt;
    };
    for (const Character::IkTarget& each : character.ikTargets) {
        const std::optional<std::size_t> joint = model.skeleton().find(each.joint);
        const std::optional<sim::Pose> pole = poseOf(each.pole);
        if (joint && each.weight > 0)
            ikTargets_.push_back({&each, *joint, poseOf(each.target),
                                  pole ? std::optional(pole->position()) : std::nullopt});
    }

    // If the target is a character, look at its joint of the same name, usually the head.
    if (const std::optional<sim::Pose> target = poseOf(character.lookAt.target)) {
        const sim::SimulatedPose* simulatedPose =
            sim::simulatedPoseOf(document, character.lookAt.target);
        lookAtPoint_ = target->matrix *
                       (simulatedPose ? simulatedPose->jointAt(character.lookAt.joint, context.time)
                                      : glm::dmat4(1))[3];
    }
}

rigs::SkeletonPose PoseEvaluator::evaluateFk(const CharacterModel& model,
                                             const Character& character,
                                             const AnimationState& animation) {
    rigs::SkeletonPose pose = AnimationMixer(model, character).samplePose(animation);
    for (const Character::JointOffset& jointOffset : character.pose) {
        if (const std::optional<std::size_t> joint = model.skeleton().find(jointOffset.joint)) {
            pose.joints[*joint].rotation *= geometry::fromEulerDegrees(jointOffset.rotation);
            pose.joints[*joint].translation += jointOffset.offset;
        }
    }
    for (const Character::MorphWeight& morph : character.morphs) {
        for (std::size_t i = 0; i < pose.morphWeights.size(); ++i)
            pose.morphWeights[i] += model.rig().morphs[i].name == morph.morph ? morph.weight : 0;
    }
    return pose;
}

sim::SkeletonInstance PoseEvaluator::evaluate(const Actor& actor) const {
    const sim::Pose actorPose = actor.poseDelta().appliedTo(anchor_);
    sim::SkeletonInstance instance{model_.animations->rig,
                                   evaluateFk(model_, character_, actor.animation),
                                   actorPose.matrix * model_.rigToObject,
                                   image::toLinear(character_.color),
                                   nullptr,
                                   actor.stateMachine.history};
    const std::optional<glm::dmat4> toRig = geometry::tryInverse(instance.world);
    if (!toRig || (!character_.usesFootIk && ikTargets_.empty() && character_.lookAt.joint.empty()))
        return instance;

    if (!ikTargets_.empty() && !character_.isCrowd())
        instance.poseBeforeIk = instance.pose;
    rigs::MutablePose mutablePose(model_.skeleton(), std::move(instance.pose));
    if (character_.usesFootIk)
        actor.footIk.apply(model_, *toRig, mutablePose);
    for (const ResolvedIkTarget& goal : ikTargets_) {
        const double disabledFraction =
            goal.settings->disabledInState.empty()
                ? 0
                : sim::fractionInState(actor.stateMachine.history, goal.settings->disabledInState,
                                       {time_ - toTicks(ikReleaseSeconds), time_});
        solveIkTarget(goal,
                      goal.settings->weight * (1 - glm::smoothstep(0.0, 1.0, disabledFraction)),
                      actorPose, *toRig, mutablePose);
    }
    applyLookAt(actor, *toRig, mutablePose);
    instance.pose = mutablePose.pose();
    return instance;
}

void PoseEvaluator::solveIkTarget(const ResolvedIkTarget& goal, double weight,
                                  const sim::Pose& actorPose, const glm::dmat4& toRig,
                                  rigs::MutablePose& mutablePose) const {
    const Character::IkTarget& settings = *goal.settings;
    const rigs::Skeleton& skeleton = model_.skeleton();
    const sim::Pose& frame = goal.target ? *goal.target : actorPose;
    rigs::IkProblem::Goal ikGoal{goal.joint,
                                 geometry::transformPoint(toRig * frame.matrix, settings.point)};

    // A target with no rotation gives the joint its rest orientation.
    if (settings.matchesRotation)
        ikGoal.rotation =
            glm::conjugate(actorPose.orientation * model_.modelRotation) * frame.orientation *
            model_.modelRotation *
            rigs::JointPose::fromMatrix(model_.animations->restMatrices[goal.joint]).rotation;

    rigs::SkeletonPose blended = mutablePose.pose();
    if (settings.solver == Character::IkTarget::Solver::TwoBone) {
        rigs::solveTwoBone(mutablePose, goal.joint, ikGoal.position,
                           goal.pole ? std::optional(geometry::transformPoint(toRig, *goal.pole))
                                     : std::nullopt);
        if (ikGoal.rotation)
            mutablePose.setRotation(goal.joint, *ikGoal.rotation);
    } else {
        rigs::IkProblem problem{{}, {ikGoal}, settings.restWeight};
        auto joint = ikGoal.rotation ? goal.joint : skeleton.joints[goal.joint].parent;
        for (auto remaining = settings.chainLength + (ikGoal.rotation ? 1 : 0);
             joint && remaining > 0; --remaining) {
            problem.joints.push_back(
                {*joint, ikLimitsOfJoint(character_, skeleton.joints[*joint].name)});
            joint = skeleton.joints[*joint].parent;
        }
        solveLimbFirst(mutablePose, std::move(problem));
    }
    if (weight < 1) {
        blended.blend(mutablePose.pose(), weight);
        mutablePose.setPose(std::move(blended));
    }
}

void PoseEvaluator::applyLookAt(const Actor& actor, const glm::dmat4& toRig,
                                rigs::MutablePose& mutablePose) const {
    const Character::LookAt& lookAt = character_.lookAt;
    const std::optional<std::size_t> head = model_.skeleton().find(lookAt.joint);
    if (!head || (!lookAtPoint_ && actor.attention.gaze == glm::vec3(0)))
        return;

    const glm::dvec3 forward =
        glm::conjugate(model_.modelRotation) * AnimationMixer(model_, character_).forward();
    const glm::dquat rest =
        rigs::JointPose::fromMatrix(model_.animations->restMatrices[*head]).rotation;
    const glm::dvec3 ahead = glm::conjugate(rest) * forward;
    if (lookAtPoint_) {
        // The weight fades out for a target directly behind, so that the head does not flip sides.
        const glm::dvec3 target = geometry::transformPoint(toRig, *lookAtPoint_);
        const double facing = glm::dot(
            geometry::normalizeOr(target - mutablePose.positionOf(*head), forward), forward);
        rigs::aimJoint(mutablePose, *head, ahead, target, lookAt.maxAngle,
                       lookAt.weight * glm::smoothstep(-0.97, -0.75, facing));
        return;
    }

    // The attention direction starts straight ahead, so adding its rotation to the animation's
    // never makes the head jump.
    const glm::dvec3 attentionDirection =
        geometry::normalizeOr(glm::dmat3(toRig) * glm::dvec3(actor.attention.gaze), forward);
    mutablePose.rotate(
        *head, geometry::slerp(geometry::identityRotation,
                               geometry::fromToRotation(
                                   forward, geometry::rotateTowards(forward, attentionDirection,
                                                                    lookAt.maxAngle)),
                               lookAt.weight));
}

} // namespace ember::characters
