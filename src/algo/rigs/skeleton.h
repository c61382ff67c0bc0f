#pragma once

#include "algo/geometry/rotation.h"

#include <optional>
#include <string>
#include <vector>

namespace ember {

constexpr std::size_t mostJoints = 4096;

/// A joint's transform in its parent's space: scale, then rotation, then translation.
struct JointPose {
    glm::dvec3 translation{0};
    glm::dquat rotation = noRotation;
    glm::dvec3 scale{1};

    /// Decomposes a matrix, discarding any shear.
    static JointPose nearest(const glm::dmat4& matrix);

    glm::dmat4 matrix() const;
};

/// The local pose of every joint of a skeleton, and the weight of every morph.
struct Posture {
    std::vector<JointPose> joints;
    std::vector<double> morphs{};

    /// Blends towards `other` by `weight`. With a `mask`, only the marked joints are blended, and
    /// the morphs are unchanged.
    void blend(const Posture& other, double weight, const std::vector<bool>& mask = {});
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
    Posture rest() const;

    /// A flag per joint, set for `joint` and all its descendants.
    std::vector<bool> branchOf(std::size_t joint) const;

    /// Each joint's matrix in model space.
    std::vector<glm::dmat4> matricesOf(const Posture& posture) const;

    /// The longest side of the joints' bounding box at rest, or 1 if that is zero.
    double size() const;
};

/// Edits a pose while keeping its model-space matrices up to date.
class Poser {
public:
    Poser(const Skeleton& skeleton, Posture posture);

    const Skeleton& skeleton() const { return *skeleton_; }
    const Posture& posture() const { return posture_; }
    const glm::dmat4& matrixOf(std::size_t joint) const { return matrices_[joint]; }
    glm::dvec3 positionOf(std::size_t joint) const { return matrices_[joint][3]; }
    glm::dquat rotationOf(std::size_t joint) const;
    glm::dquat parentRotationOf(std::size_t joint) const;

    void set(Posture posture);

    /// `setRotation`, `rotate` and `translate` work in model space. The joint's descendants follow.
    void orient(std::size_t joint, const glm::dquat& rotation);
    void turn(std::size_t joint, const glm::dquat& by) { orient(joint, by * rotationOf(joint)); }
    void move(std::size_t joint, const glm::dvec3& by);

private:
    void updateFrom(std::size_t first);

    const Skeleton* skeleton_;
    Posture posture_;
    std::vector<glm::dmat4> matrices_;
};

} // namespace ember
