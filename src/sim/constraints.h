#pragma once

#include "algo/curves/spline.h"
#include "sim/pose.h"

/// The parts of a pose that come from other objects or other times.
namespace ember {

/// A path object's curve at one time, in the world and measured in metres.
class Route {
public:
    Route(const Document& document, const Object& path, Ticks time);

    double length() const { return spline_->length(); }
    Spline::Place at(double distance) const;

private:
    Pose pose_;
    std::shared_ptr<const Spline> spline_;
};

/// The space of an object that follows a path: at its progress along the path's length in the
/// world, facing ahead and banked if it asks for that.
Pose placeOnPath(const Document& document, const Object& object, Ticks time);

/// `pose` turned about its pivot so that −Z points at `target`, by the transform's weight.
Pose aimedAt(const glm::dvec3& target, const Pose& pose, const Transform& transform);

/// Where a joint of a holder is in the world; its origin if it has no such joint.
glm::dmat4 placeOn(const Document& document, const Object& holder, const std::string& joint,
                   Ticks time);

/// `pose` moved and turned towards its holder, by the attachment's weight. It keeps its size.
Pose drawnTo(const Attachment& attachment, const Pose& pose, const Document& document, Ticks time);

/// A deformation of world space about the object's pivot. It stretches along the velocity and
/// squashes along a sudden change in it, and keeps volume.
glm::dmat4 squashAndStretch(const Document& document, const Object& object, Ticks time);

} // namespace ember
