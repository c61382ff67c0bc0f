#include "kinds/characters/posing.h"

#include "algo/rigs/figure.h"

namespace ember {
namespace {

constexpr double lettingGoSeconds = 0.3;

std::optional<IkProblem::Limits> limitsFor(const Character& character, const std::string& joint) {
    for (const Character::Limit& limit : character.limits) {
        if (limit.joint == joint)
            return IkProblem::Limits{glm::min(limit.low, limit.high),
                                     glm::max(limit.low, limit.high)};
    }
    return builtInRig(character.rig) ? std::optional(figureLimitsOf(joint)) : std::nullopt;
}

/// Solves the limb below the first branch point on its own first, so that the trunk leans only for
/// what the limb cannot reach. The problem's joints run from the tip, whose own fingers do not
/// count as a branch.
void solveLimbFirst(Poser& poser, IkProblem whole) {
    constexpr std::size_t leastLimbBones = 2;
    const auto forks = [&](const IkProblem::FreeJoint& free) {
        return free.joint != whole.goals.front().joint &&
               std::ranges::count(poser.skeleton().joints, std::optional(free.joint),
                                  &Joint::parent) > 1;
    };
    IkProblem limb = whole;
    limb.joints.erase(std::ranges::find_if(limb.joints, forks), limb.joints.end());
    if (limb.joints.size() >= leastLimbBones && limb.joints.size() < whole.joints.size()) {
        solveIk(poser, limb);
        whole.restPull = 0;
    }
    solveIk(poser, whole);
}

} // namespace

const Document& reachedIn(const Document& document) {
    const Performances* performances = document.performances().get();
    return performances && performances->reached ? *performances->reached : document;
}

Puppeteer::Puppeteer(const Moment& moment, const Physique& physique, const Character& character)
    : physique_(physique), character_(character), time_(moment.time),
      anchor_(anchorPose(moment.document, moment.object, moment.time)) {
    const Document& document = reachedIn(moment.document);
    const auto poseOf = [&](const ObjectId& id) {
        const Object* object = document.follow(id);
        return object ? std::optional(rigidPose(document, *object, moment.time)) : std::nullopt;
    };
    for (const Character::Reach& each : character.reaches) {
        const std::optional<std::size_t> joint = physique.skeleton().find(each.joint);
        const std::optional<Pose> pole = poseOf(each.pole);
        if (joint && each.weight > 0)
            goals_.push_back({&each, *joint, poseOf(each.target),
                              pole ? std::optional(pole->position()) : std::nullopt});
    }

    // If the target is a character, look at its joint of the same name, usually the head.
    if (const std::optional<Pose> target = poseOf(character.gaze.target)) {
        const Performance* performance = performanceOf(document, character.gaze.target);
        watched_ =
            target->matrix * (performance ? performance->jointAt(character.gaze.joint, moment.time)
                                          : glm::dmat4(1))[3];
    }
}

Posture Puppeteer::forwards(const Physique& physique, const Character& character,
                            const Playhead& playhead) {
    Posture posture = Mixer(physique, character).posture(playhead);
    for (const Character::Turn& turn : character.pose) {
        if (const std::optional<std::size_t> joint = physique.skeleton().find(turn.joint)) {
            posture.joints[*joint].rotation *= fromEulerDegrees(turn.rotation);
            posture.joints[*joint].translation += turn.offset;
        }
    }
    for (const Character::MorphWeight& morph : character.morphs) {
        for (std::size_t i = 0; i < posture.morphs.size(); ++i)
            posture.morphs[i] += physique.rig().morphs[i].name == morph.morph ? morph.weight : 0;
    }
    return posture;
}

Puppet Puppeteer::puppetOf(const Actor& actor) const {
    const Pose own = actor.shift().appliedTo(anchor_);
    Puppet puppet{physique_.repertoire->rig, forwards(physique_, character_, actor.playhead),
                  own.matrix * physique_.model, toLinear(character_.color), actor.thoughts.journal};
    const std::optional<glm::dmat4> toRig = inverseOf(puppet.world);
    if (!toRig || (!character_.plantsFeet && goals_.empty() && character_.gaze.joint.empty()))
        return puppet;

    Poser poser(physique_.skeleton(), std::move(puppet.posture));
    if (character_.plantsFeet)
        actor.footing.apply(physique_, *toRig, poser);
    for (const Goal& goal : goals_) {
        const double excused = goal.reach->exceptIn.empty()
                                   ? 0
                                   : shareIn(actor.thoughts.journal, goal.reach->exceptIn,
                                             {time_ - toTicks(lettingGoSeconds), time_});
        reach(goal, goal.reach->weight * (1 - glm::smoothstep(0.0, 1.0, excused)), own, *toRig,
              poser);
    }
    look(actor, *toRig, poser);
    puppet.posture = poser.posture();
    return puppet;
}

void Puppeteer::reach(const Goal& goal, double weight, const Pose& own, const glm::dmat4& toRig,
                      Poser& poser) const {
    const Character::Reach& settings = *goal.reach;
    const Skeleton& skeleton = physique_.skeleton();
    const Pose& frame = goal.target ? *goal.target : own;
    IkProblem::Goal wanted{goal.joint, transformPoint(toRig * frame.matrix, settings.point)};

    // A target with no rotation gives the joint its rest orientation.
    if (settings.matchesRotation)
        wanted.rotation =
            glm::conjugate(own.orientation * physique_.modelTurn) * frame.orientation *
            physique_.modelTurn *
            JointPose::nearest(physique_.repertoire->restMatrices[goal.joint]).rotation;

    Posture blended = poser.posture();
    if (settings.method == Character::Reach::Method::TwoBone) {
        solveTwoBone(poser, goal.joint, wanted.position,
                     goal.pole ? std::optional(transformPoint(toRig, *goal.pole)) : std::nullopt);
        if (wanted.rotation)
            poser.orient(goal.joint, *wanted.rotation);
    } else {
        IkProblem problem{{}, {wanted}, settings.restPull};
        auto joint = wanted.rotation ? goal.joint : skeleton.joints[goal.joint].parent;
        for (auto left = settings.bones + (wanted.rotation ? 1 : 0); joint && left > 0; --left) {
            problem.joints.push_back({*joint, limitsFor(character_, skeleton.joints[*joint].name)});
            joint = skeleton.joints[*joint].parent;
        }
        solveLimbFirst(poser, std::move(problem));
    }
    if (weight < 1) {
        blended.blend(poser.posture(), weight);
        poser.set(std::move(blended));
    }
}

void Puppeteer::look(const Actor& actor, const glm::dmat4& toRig, Poser& poser) const {
    const Character::Gaze& gaze = character_.gaze;
    const std::optional<std::size_t> head = physique_.skeleton().find(gaze.joint);
    if (!head || (!watched_ && actor.attention.gaze == glm::vec3(0)))
        return;

    const glm::dvec3 forwards = glm::conjugate(physique_.modelTurn) * glm::dvec3(0, 0, -1);
    const glm::dquat rest = JointPose::nearest(physique_.repertoire->restMatrices[*head]).rotation;
    const glm::dvec3 ahead = glm::conjugate(rest) * forwards;
    if (watched_) {
        // The weight fades out for a target directly behind, so that the head does not flip sides.
        const glm::dvec3 target = transformPoint(toRig, *watched_);
        const double facing =
            glm::dot(directionOf(target - poser.positionOf(*head), forwards), forwards);
        aimJoint(poser, *head, ahead, target, gaze.limit,
                 gaze.weight * glm::smoothstep(-0.97, -0.75, facing));
        return;
    }

    // The attention direction starts straight ahead, so adding its rotation to the animation's
    // never makes the head jump.
    const glm::dvec3 attended =
        directionOf(glm::dmat3(toRig) * glm::dvec3(actor.attention.gaze), forwards);
    poser.turn(*head,
               slerp(noRotation, turnBetween(forwards, turnTowards(forwards, attended, gaze.limit)),
                     gaze.weight));
}

} // namespace ember
