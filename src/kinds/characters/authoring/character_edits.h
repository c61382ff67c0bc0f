#pragma once

#include "authoring/tools.h"
#include "kinds/characters/character.h"

namespace ember::characters {

/// See `SkeletonEditor::dragJoint`.
std::map<std::string, model::Value> dragCharacterJoint(const sim::EvalContext& context,
                                                       const authoring::JointDrag& drag,
                                                       model::Object& edited);

/// Replaces everything that animates a character with keys on its pose and morph weights.
Result<> bakeToKeys(model::Document& document, const model::ObjectId& id,
                    const authoring::OperationContext& context);

/// Stores the guessed joint map of each motion file, so that the user can correct it.
Result<> listJointMaps(model::Document& document, const model::ObjectId& id,
                       const authoring::OperationContext& context);

/// Sets the model's scale and rotation so that it stands along +Y and faces −Z at a person's size.
Result<> standUpright(model::Document& document, const model::ObjectId& id,
                      const authoring::OperationContext& context);

/// Replaces a character's pose and morph weights with a reduced set of keys that follows `poses`.
void keyPoses(model::Object& object, const rigs::Rig& rig,
              const std::map<Ticks, rigs::SkeletonPose>& poses);

} // namespace ember::characters
