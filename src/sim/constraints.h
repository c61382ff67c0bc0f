#pragma once

#include "algo/curves/spline.h"
#include "sim/pose.h"

/// Constraints: the parts of a pose that come from other objects or other times.
namespace ember::sim {

/// A path object's curve at one time, in world space and parameterised by distance in metres.
class WorldPath {
public:
    WorldPath(const model::Document& document, const model::Object& path, Ticks time);

    double length() const { return spline_->length(); }
    curves::Spline::Sample at(double distance) const;

private:
    Pose pose_;
    std::shared_ptr<const curves::Spline> spline_;
};

/// The parent space of an object that follows a path: at its progress along the path's length in
/// the world, and oriented and banked if its transform asks for that.
Pose followPathPose(const model::Document& document, const model::Object& object, Ticks time);

/// `pose` rotated about its pivot so that −Z points at `target`, blended by the look-at weight.
Pose applyLookAt(const glm::dvec3& target, const Pose& pose, const model::Transform& transform);

/// The world matrix of a holder's joint, or of the holder itself if it has no such joint.
glm::dmat4 jointWorldMatrix(const model::Document& document, const model::Object& holder,
                            const std::string& joint, Ticks time);

/// `pose` moved and rotated towards the holder by the attachment's weight. The scale is kept.
Pose applyAttachment(const model::Attachment& attachment, const Pose& pose,
                     const model::Document& document, Ticks time);

/// A volume-preserving deformation of world space about the object's pivot. It stretches along the
/// velocity, and squashes along a sudden change in velocity.
glm::dmat4 squashAndStretch(const model::Document& document, const model::Object& object,
                            Ticks time);

} // namespace ember::sim
