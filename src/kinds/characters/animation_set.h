#pragma once

#include "algo/rigs/gait.h"
#include "algo/rigs/retarget.h"
#include "kinds/characters/character.h"

namespace ember::characters {

/// A rig with every clip that it can play: its own, and those retargeted from motion files.
struct AnimationSet {
    struct Entry {
        std::shared_ptr<const rigs::Clip> clip;

        /// The root joint's translation channel, if any, and the space that the root moves in.
        const rigs::ClipChannel* rootMotion = nullptr;
        glm::dmat3 rootMotionSpace{1};
    };

    rigs::RigPtr rig;
    rigs::HumanoidMap humanoid;
    std::vector<glm::dmat4> restMatrices;
    std::map<std::string, Entry, std::less<>> clips{};
    rigs::GaitClips guessedGaits{};

    const Entry* find(std::string_view name) const;
};

/// A character's rig and clips, with the scale and rotation that place the rig in the object.
struct CharacterModel {
    /// Falls back to the built-in figure if the rig could not be read.
    CharacterModel(const model::Document& document, const model::Object& object);

    const rigs::Rig& rig() const { return *animations->rig; }
    const rigs::Skeleton& skeleton() const { return rig().skeleton; }

    /// The velocity in object space that one of its clips stands for; see
    /// `rigs::measureGroundVelocity`. It is cached.
    glm::dvec3 groundVelocityOf(const AnimationSet::Entry& entry) const;

    std::shared_ptr<const AnimationSet> animations;
    glm::dquat modelRotation;
    glm::dmat4 rigToObject;   ///< From rig space to object space.
    double height;            ///< In the rest pose, in object space.
    double lowestJointHeight; ///< In the rest pose, in object space.
};

/// Null if the motion file is missing.
rigs::RigPtr rigOfMotion(const model::Document& document, const model::Object& object,
                         const Character::MotionFile& motion);

/// The joint map guessed from the joints' names, with the motion file's corrections applied.
rigs::JointMap jointMapOf(const Character::MotionFile& motion, const rigs::Skeleton& source,
                          const rigs::Skeleton& target);

} // namespace ember::characters
