#pragma once

#include "algo/collision/scenery.h"
#include "kinds/characters/repertoire.h"

namespace ember {

/// Foot IK: locks each foot where it lands, so that it does not slide, and fits it to the ground.
class Footing {
public:
    /// Updates the foot locks and ground offsets for one step. `world` is the object's world
    /// matrix, and `velocity` is its velocity in world space.
    void advance(const Physique& physique, const Posture& posture, const glm::dmat4& world,
                 const glm::dvec3& velocity, const Scenery& ground, double seconds);

    /// Puts the feet on the ground without blending, for the start of the scene.
    void land(const Physique& physique, const Posture& posture, const glm::dmat4& world,
              const Scenery& ground);

    /// Solves both legs with two-bone IK, lowering the hips if a foot is out of reach. `toRig`
    /// converts from world space to rig space.
    void apply(const Physique& physique, const glm::dmat4& toRig, Poser& poser) const;

private:
    struct Foot {
        std::optional<glm::dvec3> last{}; ///< The last animated position, in object space.
        std::optional<glm::dvec3> lock{}; ///< Where the foot is locked, in world space.
        glm::dvec3 correction{0};         ///< From the animated position, in world space.
        bool isCatchingUp = false;
    };

    std::array<Foot, 2> feet_{};
};

} // namespace ember
