#pragma once

#include "model/document.h"

namespace ember::sim {

/// An object's transform. `matrix` is exact; `orientation` and `scale` only approximate it, since
/// it may also be sheared or squashed.
struct Pose {
    glm::dmat4 matrix{1};
    glm::dquat orientation = geometry::identityRotation;
    glm::dvec3 scaleSigns{1}; ///< The sign of the scale along each axis.

    glm::dvec3 position() const { return matrix[3]; }
    glm::dvec3 scale() const;
};

/// The functions here read tracks at most this far beyond the time that they are given.
constexpr Ticks poseLookAhead = ticksPerSecond / 20;

/// The time at which an object's transform keys are sampled: the scene's time, or the time since
/// its start event.
Ticks transformKeyTime(const model::Document& document, const model::Object& object, Ticks time);

/// A pose is a pure function of the document and the time. The pose overrides of simulated objects
/// apply only in a posed document.
Pose worldPose(const model::Document& document, const model::Object& object, Ticks time);

/// The world pose without squash and stretch. Constraints and gizmos use this.
Pose rigidPose(const model::Document& document, const model::Object& object, Ticks time);

/// The rigid pose without the object's own pose override: for example, where a character starts.
Pose basePose(const model::Document& document, const model::Object& object, Ticks time);

/// The space that an object's transform is in: its place on its path, or else its parent's pose
/// with the parent offset applied.
Pose parentPose(const model::Document& document, const model::Object& object, Ticks time);

/// The object's pivot in world space.
glm::dvec3 worldPivot(const model::Document& document, const model::Object& object, Ticks time);

/// Whether the base pose, or the world pose, can change with time.
bool basePoseCanMove(const model::Document& document, const model::Object& object);
bool poseCanMove(const model::Document& document, const model::Object& object);

/// The velocity of a point fixed to the object, in m/s. A teleport, as at a step key, is ignored.
glm::dvec3 worldVelocity(const model::Document& document, const model::Object& object,
                         const glm::dvec3& point, Ticks time);

/// Whether most of the object's movement over `interval` happens in an instant.
bool teleportsWithin(const model::Document& document, const model::Object& object,
                     Interval interval);

/// Whether the object and all its ancestors are visible.
bool isVisibleInHierarchy(const model::Document& document, const model::Object& object, Ticks time);

} // namespace ember::sim
