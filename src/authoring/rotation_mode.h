#pragma once

#include "model/object.h"

namespace ember::authoring {

/// An object has both Euler angles and a quaternion, and is rotated by one and then the other. Its
/// rotation mode says which of them the inspector shows and the gizmo edits.

/// Whether edits of the rotation go to the quaternion: in that mode, or if it is keyed.
bool rotatesByQuaternion(const model::Object& object);

/// Whether a property is the rotation that the mode does not use.
bool isInactiveRotation(const model::Object& object, const model::Property& property);

/// Sets the mode, and moves the whole rotation into the form that it uses. If either form is keyed
/// or driven, both are left as they are.
void setRotationMode(model::Object& object, model::RotationMode mode);

} // namespace ember::authoring
