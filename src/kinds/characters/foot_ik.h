#pragma once

#include "algo/collision/occluders.h"
#include "kinds/characters/animation_set.h"

namespace ember::characters {

/// Foot IK: locks each foot where it lands, so that it does not slide, and fits it to the ground.
class FootIk {
public:
    /// Updates the foot locks and ground offsets for one step. `world` is the object's world
    /// matrix, and `velocity` is its velocity in world space.
    void advance(const CharacterModel& model, const rigs::SkeletonPose& pose,
                 const glm::dmat4& world, const glm::dvec3& velocity,
                 const collision::Occluders& ground, double seconds);

    /// Puts the feet on the ground without blending, for the start of the scene.
    void snapToGround(const CharacterModel& model, const rigs::SkeletonPose& pose,
                      const glm::dmat4& world, const collision::Occluders& ground);

    /// Solves both legs with two-bone IK, lowering the hips if a foot is out of reach. `toRig`
    /// converts from world space to rig space.
    void apply(const CharacterModel& model, const glm::dmat4& toRig,
               rigs::MutablePose& mutablePose) const;

private:
    struct Foot {
        std::optional<glm::dvec3> lastAnimated{}; ///< The last animated position, in object space.
        std::optional<glm::dvec3> lockedPosition{}; ///< Where the foot is locked, in world space.
        glm::dvec3 correction{0};                   ///< From the animated position, in world space.
        bool isCatchingUp = false;
    };

    std::array<Foot, 2> feet_{};
};

} // namespace ember::characters
