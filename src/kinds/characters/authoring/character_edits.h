#pragma once

#include "authoring/tools.h"
#include "kinds/characters/character.h"

namespace ember {

/// See `SkeletonEditor::dragJoint`.
std::map<std::string, Value> dragJointOf(const Moment& moment, const JointDrag& drag,
                                         Object& edited);

/// Replaces all that moves a character by keys on its pose and its morphs.
Result<> bakeToKeys(Document& document, const ObjectId& id, const Task& task);

/// Writes out the guessed joint map of each motion, to be corrected.
Result<> listJointMaps(Document& document, const ObjectId& id, const Task& task);

/// Sets the model's scale and rotation so that it stands along +Y and faces −Z at a person's size.
Result<> standUpright(Document& document, const ObjectId& id, const Task& task);

/// Sets a character's pose and morphs to keys that follow the postures, with as few as will do.
void keyPostures(Object& object, const Rig& rig, const std::map<Ticks, Posture>& postures);

} // namespace ember
