#pragma once

#include "algo/rigs/retarget.h"
#include "kinds/characters/character.h"

namespace ember {

/// A rig with every clip that it can play: its own, and those of its motions, retargeted.
struct Repertoire {
    struct Entry {
        std::shared_ptr<const Clip> clip;

        /// The channel that carries the body along, if any, and the space that it moves in.
        const ClipChannel* travel = nullptr;
        glm::dmat3 travelSpace{1};
    };

    RigPtr rig;
    Anatomy anatomy;
    std::vector<glm::dmat4> restMatrices;
    std::map<std::string, Entry, std::less<>> clips{};

    const Entry* find(std::string_view name) const;
};

/// A character's body, ready to be posed.
struct Physique {
    /// A rig that could not be read leaves the built-in figure.
    Physique(const Document& document, const Object& object);

    const Rig& rig() const { return *repertoire->rig; }
    const Skeleton& skeleton() const { return rig().skeleton; }

    std::shared_ptr<const Repertoire> repertoire;
    glm::dquat modelTurn;
    glm::dmat4 model; ///< From the rig's space to the object's.
    double height;    ///< At rest, in the object's space.
    double lowest;    ///< The height of its lowest joint then.
};

/// Null if the file is not there.
RigPtr rigOfTake(const Document& document, const Object& object, const Character::Take& take);

/// The guess, with the take's corrections.
JointMap jointMapOf(const Character::Take& take, const Skeleton& source, const Skeleton& target);

} // namespace ember
