#pragma once

#include "model/document.h"

namespace ember {

/// Where an object is. `matrix` is exact; `orientation` and `scale` are its nearest parts, since
/// it may also be sheared or squashed.
struct Pose {
    glm::dmat4 matrix{1};
    glm::dquat orientation = noRotation;
    glm::dvec3 mirror{1}; ///< The sign of the scale along each axis.

    glm::dvec3 position() const { return matrix[3]; }
    glm::dvec3 scale() const;
};

/// The functions here read tracks at most this far beyond the time that they are given.
constexpr Ticks poseLookAhead = ticksPerSecond / 20;

/// The time at which its transform's keys are read: the scene's, or that since its cue.
Ticks cuedTime(const Document& document, const Object& object, Ticks time);

/// A pose is a pure function of the document and the time. What performers add to it counts only
/// in a document that the simulation has staged.
Pose worldPose(const Document& document, const Object& object, Ticks time);

/// The same before squash and stretch, which is what constraints and gizmos go by.
Pose rigidPose(const Document& document, const Object& object, Ticks time);

/// The same again before what the object's own performance adds: where a character sets out from.
Pose anchorPose(const Document& document, const Object& object, Ticks time);

/// The space that an object's transform is in: its place on its path, or else its parent's pose
/// with its parent offset.
Pose parentPose(const Document& document, const Object& object, Ticks time);

/// The point in the world that the object turns about.
glm::dvec3 worldPivot(const Document& document, const Object& object, Ticks time);

/// Whether the anchor, or the world pose, can change with time.
bool anchorMoves(const Document& document, const Object& object);
bool moves(const Document& document, const Object& object);

/// Of a point fixed to the object, in m/s. A jump, as at a step key, is not motion.
glm::dvec3 worldVelocity(const Document& document, const Object& object, const glm::dvec3& point,
                         Ticks time);

/// Whether most of the object's movement over `interval` happens in an instant.
bool jumpsWithin(const Document& document, const Object& object, Interval interval);

/// Whether the object and all its ancestors are visible.
bool isShown(const Document& document, const Object& object, Ticks time);

} // namespace ember
