#pragma once

#include "algo/rigs/retarget.h"
#include "kinds/characters/character.h"

namespace ember {

/// A rig with every clip that it can play: its own, and those retargeted from motion files.
struct Repertoire {
    struct Entry {
        std::shared_ptr<const Clip> clip;

        /// The root joint's translation channel, if any, and the space that the root moves in.
        const ClipChannel* travel = nullptr;
        glm::dmat3 travelSpace{1};
    };

    RigPtr rig;
    Anatomy anatomy;
    std::vector<glm::dmat4> restMatrices;
    std::map<std::string, Entry, std::less<>> clips{};

    const Entry* find(std::string_view name) const;
};

/// A character's rig and clips, with the scale and rotation that place the rig in the object.
struct Physique {
    /// Falls back to the built-in figure if the rig could not be read.
    Physique(const Document& document, const Object& object);

    const Rig& rig() const { return *repertoire->rig; }
    const Skeleton& skeleton() const { return rig().skeleton; }

    std::shared_ptr<const Repertoire> repertoire;
    glm::dquat modelTurn;
    glm::dmat4 model; ///< From rig space to object space.
    double height;    ///< In the rest pose, in object space.
    double lowest;    ///< In the rest pose, in object space.
};

/// Null if the motion file is missing.
RigPtr rigOfTake(const Document& document, const Object& object, const Character::Take& take);

/// The joint map guessed from the joints' names, with the motion file's corrections applied.
JointMap jointMapOf(const Character::Take& take, const Skeleton& source, const Skeleton& target);

} // namespace ember
