#pragma once

#include "kinds/characters/actor.h"

namespace ember {

/// Computes the final poses of a character's actors at one time. It is thread-safe.
class Puppeteer {
public:
    /// `character` holds the settings at the context's time. IK and look-at targets are read from
    /// the context's document.
    Puppeteer(const Moment& moment, const Physique& physique, const Character& character);

    /// The forward kinematics pose: the blended clips, plus the joint offsets and morph weights.
    static Posture forwards(const Physique& physique, const Character& character,
                            const Playhead& playhead);

    /// The forward kinematics pose, followed by foot IK, the IK targets and look-at, in that order.
    Puppet puppetOf(const Actor& actor) const;

private:
    struct Goal {
        const Character::Reach* reach;
        std::size_t joint;
        std::optional<Pose> target;
        std::optional<glm::dvec3> pole;
    };

    void reach(const Goal& goal, double weight, const Pose& own, const glm::dmat4& toRig,
               Poser& poser) const;
    void look(const Actor& actor, const glm::dmat4& toRig, Poser& poser) const;

    const Physique& physique_;
    const Character& character_;
    Ticks time_;
    Pose anchor_;
    std::vector<Goal> goals_;
    std::optional<glm::dvec3> watched_;
};

/// The posed document without IK. Targets are read from it, so that a hand can reach for an object
/// that its own body carries.
const Document& reachedIn(const Document& document);

} // namespace ember
