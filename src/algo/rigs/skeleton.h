#pragma once

#include "algo/geometry/rotation.h"

#include <optional>
#include <string>
#include <vector>

namespace ember::rigs {

constexpr std::size_t maxJoints = 4096;

/// A joint's transform in its parent's space: scale, then rotation, then translation.
struct JointPose {
    glm::dvec3 translation{0};
    glm::dquat rotation = geometry::identityRotation;
    glm::dvec3 scale{1};

    /// Decomposes a matrix, discarding any shear.
    static JointPose fromMatrix(const glm::dmat4& matrix);

    glm::dmat4 matrix() const;
};

/// The local pose of every joint of a skeleton, and the weight of every morph.
struct SkeletonPose {
    std::vector<JointPose> joints;
    std::vector<double> morphWeights{};

    /// Blends towards `other` by `weight`. With a `mask`, only the marked joints are blended, and
    /// the morphs are unchanged.
    void blend(const SkeletonPose& other, double weight, const std::vector<bool>& mask = {});
};

/// A node of a skeleton, with its rest pose.
struct Joint {
    std::string name;
    std::optional<std::size_t> parent;
    JointPose rest{};
    std::optional<glm::dvec3> tip{}; ///< The end of the bone, if no child joint marks it.
};

/// A hierarchy of joints.
struct Skeleton {
    std::vector<Joint> joints; ///< Parents come before their children. Names are unique.

    /// Adds a number to the name if it is taken. Returns the joint's index.
    std::size_t add(Joint joint);

    std::optional<std::size_t> find(std::string_view name) const;
    std::vector<std::string> names() const;
    SkeletonPose restPose() const;

    /// A flag per joint, set for `joint` and all its descendants.
    std::vector<bool> subtreeMask(std::size_t joint) const;

    /// Each joint's matrix in model space.
    std::vector<glm::dmat4> modelMatrices(const SkeletonPose& pose) const;

    /// The longest side of the joints' bounding box at rest, or 1 if that is zero.
    double extent() const;
};

/// Edits a pose while keeping its model-space matrices up to date.
class MutablePose {
public:
    MutablePose(const Skeleton& skeleton, SkeletonPose pose);

    const Skeleton& skeleton() const { return *skeleton_; }
    const SkeletonPose& pose() const { return pose_; }
    const glm::dmat4& matrixOf(std::size_t joint) const { return matrices_[joint]; }
    glm::dvec3 positionOf(std::size_t joint) const { return matrices_[joint][3]; }
    glm::dquat rotationOf(std::size_t joint) const;
    glm::dquat parentRotationOf(std::size_t joint) const;

    void setPose(SkeletonPose pose);

    /// `setRotation`, `rotate` and `translate` work in model space. The joint's descendants follow.
    void setRotation(std::size_t joint, const glm::dquat& rotation);
    void rotate(std::size_t joint, const glm::dquat& delta) {
        setRotation(joint, delta * rotationOf(joint));
    }
    void translate(std::size_t joint, const glm::dvec3& delta);

private:
    void updateFrom(std::size_t first);

    const Skeleton* skeleton_;
    SkeletonPose pose_;
    std::vector<glm::dmat4> matrices_;
};

} // namespace ember::rigs
