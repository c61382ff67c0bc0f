#pragma once

#include "sim/eval_context.h"
#include "sim/pose.h"
#include "sim/view.h"

/// Conversions between 2D objects, which lie in image space, and the 3D scene.
namespace ember::sim {

/// The parent space of a 3D object whose parent is 2D: a point in the world that the scene's camera
/// sees at the parent's position.
Pose anchorPoseFrom2d(const model::Document& document, const model::Object& object2d, Ticks time);

/// The time of the 3D scene, which its layer may offset.
Ticks sceneTimeAt(const model::Document& document, Ticks time);

/// The point `distance` metres in front of the camera that is seen at a 2D object's position.
glm::dvec3 unprojectObject2d(const EvalContext& context, const View& view, double distance);

} // namespace ember::sim
