#pragma once

#include "algo/collision/scenery.h"
#include "kinds/characters/repertoire.h"

namespace ember {

/// Keeps feet where they came down, and on the ground.
class Footing {
public:
    /// Follows the animation through a step. `world` is the object's matrix, and `velocity` its
    /// own.
    void advance(const Physique& physique, const Posture& posture, const glm::dmat4& world,
                 const glm::dvec3& velocity, const Scenery& ground, double seconds);

    /// Sets the feet on the ground at once, as the scene begins.
    void land(const Physique& physique, const Posture& posture, const glm::dmat4& world,
              const Scenery& ground);

    /// Bends the legs, and lowers the hips if they would not reach. `toRig` is from the world.
    void apply(const Physique& physique, const glm::dmat4& toRig, Poser& poser) const;

private:
    struct Foot {
        std::optional<glm::dvec3> last{}; ///< Where the animation had it, in the object's space.
        std::optional<glm::dvec3> lock{}; ///< In the world.
        glm::dvec3 correction{0};         ///< From where the animation has it, in the world.
        bool isCatchingUp = false;
    };

    std::array<Foot, 2> feet_{};
};

} // namespace ember
