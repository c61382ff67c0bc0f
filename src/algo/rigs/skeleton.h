#pragma once

#include "algo/geometry/rotation.h"

#include <optional>
#include <string>
#include <vector>

namespace ember {

constexpr std::size_t mostJoints = 4096;

/// Scale, then rotation, then translation, in the parent's space.
struct JointPose {
    glm::dvec3 translation{0};
    glm::dquat rotation = noRotation;
    glm::dvec3 scale{1};

    /// The nearest that it can come to a matrix: it has no shear.
    static JointPose nearest(const glm::dmat4& matrix);

    glm::dmat4 matrix() const;
};

/// The pose of a whole body.
struct Posture {
    std::vector<JointPose> joints;
    std::vector<double> morphs{};

    /// Moves towards `other` by `weight`. With a `mask`, only those joints do, and no morphs.
    void blend(const Posture& other, double weight, const std::vector<bool>& mask = {});
};

struct Joint {
    std::string name;
    std::optional<std::size_t> parent;
    JointPose rest{};
    std::optional<glm::dvec3> tip{}; ///< Where its bone ends, if no other joint is there.
};

struct Skeleton {
    std::vector<Joint> joints; ///< Parents come before their children. Names are unique.

    /// Adds a number to the name if it is taken. Returns the joint's index.
    std::size_t add(Joint joint);

    std::optional<std::size_t> find(std::string_view name) const;
    std::vector<std::string> names() const;
    Posture rest() const;

    /// Marks a joint and all under it.
    std::vector<bool> branchOf(std::size_t joint) const;

    /// Each joint's matrix in the model's space.
    std::vector<glm::dmat4> matricesOf(const Posture& posture) const;

    /// The longest side of the box round the joints at rest, or 1 if that is nothing.
    double size() const;
};

/// A posture being worked on, with its matrices in the model's space kept up to date.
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

    /// These take the model's space, and what is under the joint follows.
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
