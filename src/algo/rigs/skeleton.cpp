#include "algo/rigs/skeleton.h"

#include "algo/geometry/geometry.h"

#include <algorithm>

namespace ember {

JointPose JointPose::nearest(const glm::dmat4& matrix) {
    const glm::dmat3 axes(matrix);
    const glm::dvec3 x = directionOf(axes[0], directionOf(glm::cross(axes[1], axes[2]), {1, 0, 0}));
    const glm::dvec3 y = directionOf(axes[1] - x * glm::dot(x, axes[1]),
                                     directionOf(glm::cross(axes[2], x), perpendicularTo(x)));
    const glm::dvec3 z = glm::cross(x, y);
    return {matrix[3],
            glm::quat_cast(glm::dmat3(x, y, z)),
            {glm::dot(x, axes[0]), glm::dot(y, axes[1]), glm::dot(z, axes[2])}};
}

glm::dmat4 JointPose::matrix() const {
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    return {glm::dvec4(axes[0] * scale.x, 0), glm::dvec4(axes[1] * scale.y, 0),
            glm::dvec4(axes[2] * scale.z, 0), glm::dvec4(translation, 1)};
}

void Posture::blend(const Posture& other, double weight, const std::vector<bool>& mask) {
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (!mask.empty() && !mask[i])
            continue;
        const JointPose& from = joints[i];
        const JointPose& to = other.joints[i];
        joints[i] = weight == 1 ? to
                                : JointPose{glm::mix(from.translation, to.translation, weight),
                                            slerp(from.rotation, to.rotation, weight),
                                            glm::mix(from.scale, to.scale, weight)};
    }
    for (std::size_t i = 0; mask.empty() && i < std::min(morphs.size(), other.morphs.size()); ++i)
        morphs[i] = glm::mix(morphs[i], other.morphs[i], weight);
}

std::size_t Skeleton::add(Joint joint) {
    while (find(joint.name))
        joint.name += '.' + std::to_string(joints.size());
    joints.push_back(std::move(joint));
    return joints.size() - 1;
}

std::optional<std::size_t> Skeleton::find(std::string_view name) const {
    const auto found = std::find_if(joints.begin(), joints.end(),
                                    [&](const Joint& joint) { return joint.name == name; });
    return found == joints.end() ? std::nullopt : std::optional(found - joints.begin());
}

std::vector<std::string> Skeleton::names() const {
    std::vector<std::string> all(joints.size());
    std::transform(joints.begin(), joints.end(), all.begin(),
                   [](const Joint& joint) { return joint.name; });
    return all;
}

Posture Skeleton::rest() const {
    Posture posture{std::vector<JointPose>(joints.size())};
    std::transform(joints.begin(), joints.end(), posture.joints.begin(),
                   [](const Joint& joint) { return joint.rest; });
    return posture;
}

std::vector<bool> Skeleton::branchOf(std::size_t joint) const {
    std::vector<bool> under(joints.size());
    for (std::size_t i = joint; i < joints.size(); ++i)
        under[i] = i == joint || (joints[i].parent && under[*joints[i].parent]);
    return under;
}

std::vector<glm::dmat4> Skeleton::matricesOf(const Posture& posture) const {
    std::vector<glm::dmat4> matrices(joints.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const glm::dmat4 own = posture.joints[i].matrix();
        matrices[i] = joints[i].parent ? matrices[*joints[i].parent] * own : own;
    }
    return matrices;
}

double Skeleton::size() const {
    Bounds bounds;
    for (const glm::dmat4& matrix : matricesOf(rest()))
        bounds.add(glm::dvec3(matrix[3]));
    const glm::dvec3 sides = bounds.high - bounds.low;
    const double longest = std::max({sides.x, sides.y, sides.z});
    return longest > 0 ? longest : 1;
}

Poser::Poser(const Skeleton& skeleton, Posture posture) : skeleton_(&skeleton) {
    set(std::move(posture));
}

glm::dquat Poser::rotationOf(std::size_t joint) const {
    return parentRotationOf(joint) * posture_.joints[joint].rotation;
}

glm::dquat Poser::parentRotationOf(std::size_t joint) const {
    glm::dquat rotation = noRotation;
    for (auto up = skeleton_->joints[joint].parent; up; up = skeleton_->joints[*up].parent)
        rotation = posture_.joints[*up].rotation * rotation;
    return rotation;
}

void Poser::set(Posture posture) {
    posture_ = std::move(posture);
    matrices_ = skeleton_->matricesOf(posture_);
}

void Poser::orient(std::size_t joint, const glm::dquat& rotation) {
    posture_.joints[joint].rotation =
        glm::normalize(glm::conjugate(parentRotationOf(joint)) * rotation);
    updateFrom(joint);
}

void Poser::move(std::size_t joint, const glm::dvec3& by) {
    const std::optional<std::size_t> parent = skeleton_->joints[joint].parent;
    const glm::dmat4 undo =
        parent ? inverseOf(matrices_[*parent]).value_or(glm::dmat4(0)) : glm::dmat4(1);
    posture_.joints[joint].translation += glm::dmat3(undo) * by;
    updateFrom(joint);
}

void Poser::updateFrom(std::size_t first) {
    const std::vector<bool> stale = skeleton_->branchOf(first);
    for (std::size_t i = first; i < matrices_.size(); ++i) {
        const std::optional<std::size_t> parent = skeleton_->joints[i].parent;
        if (stale[i])
            matrices_[i] =
                (parent ? matrices_[*parent] : glm::dmat4(1)) * posture_.joints[i].matrix();
    }
}

} // namespace ember
