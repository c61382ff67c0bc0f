#pragma once

#include "kinds/characters/actor.h"

namespace ember {

/// Poses a character's actors at one time. Any thread may ask.
class Puppeteer {
public:
    /// `character` has the settings for that time. Goals are read from the moment's document.
    Puppeteer(const Moment& moment, const Physique& physique, const Character& character);

    /// The clips, the pose and the morphs.
    static Posture forwards(const Physique& physique, const Character& character,
                            const Playhead& playhead);

    /// Then the feet, the reaches and the gaze.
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

/// The document to read goals from: see `Performances::reached`.
const Document& reachedIn(const Document& document);

} // namespace ember
