#pragma once

#include "algo/curves/spline.h"
#include "sim/pose.h"

/// Constraints: the parts of a pose that come from other objects or other times.
namespace ember {

/// A path object's curve at one time, in world space and parameterised by distance in metres.
class Route {
public:
    Route(const Document& document, const Object& path, Ticks time);

    double length() const { return spline_->length(); }
    Spline::Place at(double distance) const;

private:
    Pose pose_;
    std::shared_ptr<const Spline> spline_;
};

/// The parent space of an object that follows a path: at its progress along the path's length in
/// the world, and oriented and banked if its transform asks for that.
Pose placeOnPath(const Document& document, const Object& object, Ticks time);

/// `pose` rotated about its pivot so that −Z points at `target`, blended by the look-at weight.
Pose aimedAt(const glm::dvec3& target, const Pose& pose, const Transform& transform);

/// The world matrix of a holder's joint, or of the holder itself if it has no such joint.
glm::dmat4 placeOn(const Document& document, const Object& holder, const std::string& joint,
                   Ticks time);

/// `pose` moved and rotated towards the holder by the attachment's weight. The scale is kept.
Pose drawnTo(const Attachment& attachment, const Pose& pose, const Document& document, Ticks time);

/// A volume-preserving deformation of world space about the object's pivot. It stretches along the
/// velocity, and squashes along a sudden change in velocity.
glm::dmat4 squashAndStretch(const Document& document, const Object& object, Ticks time);

} // namespace ember
