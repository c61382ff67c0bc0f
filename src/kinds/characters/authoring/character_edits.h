#pragma once

#include "authoring/tools.h"
#include "kinds/characters/character.h"

namespace ember {

/// See `SkeletonEditor::dragJoint`.
std::map<std::string, Value> dragJointOf(const Moment& moment, const JointDrag& drag,
                                         Object& edited);

/// Replaces everything that animates a character with keys on its pose and morph weights.
Result<> bakeToKeys(Document& document, const ObjectId& id, const Task& task);

/// Stores the guessed joint map of each motion file, so that the user can correct it.
Result<> listJointMaps(Document& document, const ObjectId& id, const Task& task);

/// Sets the model's scale and rotation so that it stands along +Y and faces −Z at a person's size.
Result<> standUpright(Document& document, const ObjectId& id, const Task& task);

/// Replaces a character's pose and morph weights with a reduced set of keys that follows `poses`.
void keyPostures(Object& object, const Rig& rig, const std::map<Ticks, Posture>& postures);

} // namespace ember
