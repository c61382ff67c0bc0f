#pragma once

#include "kinds/characters/actor.h"

namespace ember::characters {

/// Computes the final poses of a character's actors at one time. It is thread-safe.
class PoseEvaluator {
public:
    /// `character` holds the settings at the context's time. IK and look-at targets are read from
    /// the context's document.
    PoseEvaluator(const sim::EvalContext& context, const CharacterModel& model,
                  const Character& character);

    /// The forward kinematics pose: the blended clips, plus the joint offsets and morph weights.
    static rigs::SkeletonPose evaluateFk(const CharacterModel& model, const Character& character,
                                         const AnimationState& animation);

    /// The forward kinematics pose, followed by foot IK, the IK targets and look-at, in that order.
    sim::SkeletonInstance evaluate(const Actor& actor) const;

private:
    struct ResolvedIkTarget {
        const Character::IkTarget* settings;
        std::size_t joint;
        std::optional<sim::Pose> target;
        std::optional<glm::dvec3> pole;
    };

    void solveIkTarget(const ResolvedIkTarget& goal, double weight, const sim::Pose& actorPose,
                       const glm::dmat4& toRig, rigs::MutablePose& mutablePose) const;
    void applyLookAt(const Actor& actor, const glm::dmat4& toRig,
                     rigs::MutablePose& mutablePose) const;

    const CharacterModel& model_;
    const Character& character_;
    Ticks time_;
    sim::Pose anchor_;
    std::vector<ResolvedIkTarget> ikTargets_;
    std::optional<glm::dvec3> lookAtPoint_;
};

/// The posed document without IK. Targets are read from it, so that a hand can reach for an object
/// that its own body carries.
const model::Document& ikGoalDocumentOf(const model::Document& document);

} // namespace ember::characters
