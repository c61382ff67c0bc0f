#include "algo/rigs/skeleton.h"

#include "algo/geometry/geometry.h"

#include <algorithm>

namespace ember::rigs {

JointPose JointPose::fromMatrix(const glm::dmat4& matrix) {
    const glm::dmat3 axes(matrix);
    const glm::dvec3 x = geometry::normalizeOr(
        axes[0], geometry::normalizeOr(glm::cross(axes[1], axes[2]), {1, 0, 0}));
    const glm::dvec3 y = geometry::normalizeOr(
        axes[1] - x * glm::dot(x, axes[1]),
        geometry::normalizeOr(glm::cross(axes[2], x), geometry::perpendicularTo(x)));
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

void SkeletonPose::blend(const SkeletonPose& other, double weight, const std::vector<bool>& mask) {
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (!mask.empty() && !mask[i])
            continue;
        const JointPose& from = joints[i];
        const JointPose& to = other.joints[i];
        joints[i] = weight == 1 ? to
                                : JointPose{glm::mix(from.translation, to.translation, weight),
                                            geometry::slerp(from.rotation, to.rotation, weight),
                                            glm::mix(from.scale, to.scale, weight)};
    }
    for (std::size_t i = 0;
         mask.empty() && i < std::min(morphWeights.size(), other.morphWeights.size()); ++i)
        morphWeights[i] = glm::mix(morphWeights[i], other.morphWeights[i], weight);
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

SkeletonPose Skeleton::restPose() const {
    SkeletonPose pose{std::vector<JointPose>(joints.size())};
    std::transform(joints.begin(), joints.end(), pose.joints.begin(),
                   [](const Joint& joint) { return joint.rest; });
    return pose;
}

std::vector<bool> Skeleton::subtreeMask(std::size_t joint) const {
    std::vector<bool> inSubtree(joints.size());
    for (std::size_t i = joint; i < joints.size(); ++i)
        inSubtree[i] = i == joint || (joints[i].parent && inSubtree[*joints[i].parent]);
    return inSubtree;
}

std::vector<glm::dmat4> Skeleton::modelMatrices(const SkeletonPose& pose) const {
    std::vector<glm::dmat4> matrices(joints.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const glm::dmat4 local = pose.joints[i].matrix();
        matrices[i] = joints[i].parent ? matrices[*joints[i].parent] * local : local;
    }
    return matrices;
}

double Skeleton::extent() const {
    geometry::Bounds bounds;
    for (const glm::dmat4& matrix : modelMatrices(restPose()))
        bounds.add(glm::dvec3(matrix[3]));
    const glm::dvec3 sides = bounds.max - bounds.min;
    const double longest = std::max({sides.x, sides.y, sides.z});
    return longest > 0 ? longest : 1;
}

MutablePose::MutablePose(const Skeleton& skeleton, SkeletonPose pose) : skeleton_(&skeleton) {
    setPose(std::move(pose));
}

glm::dquat MutablePose::rotationOf(std::size_t joint) const {
    return parentRotationOf(joint) * pose_.joints[joint].rotation;
}

glm::dquat MutablePose::parentRotationOf(std::size_t joint) const {
    glm::dquat rotation = geometry::identityRotation;
    for (auto up = skeleton_->joints[joint].parent; up; up = skeleton_->joints[*up].parent)
        rotation = pose_.joints[*up].rotation * rotation;
    return rotation;
}

void MutablePose::setPose(SkeletonPose pose) {
    pose_ = std::move(pose);
    matrices_ = skeleton_->modelMatrices(pose_);
}

void MutablePose::setRotation(std::size_t joint, const glm::dquat& rotation) {
    pose_.joints[joint].rotation =
        glm::normalize(glm::conjugate(parentRotationOf(joint)) * rotation);
    updateFrom(joint);
}

void MutablePose::translate(std::size_t joint, const glm::dvec3& delta) {
    const std::optional<std::size_t> parent = skeleton_->joints[joint].parent;
    const glm::dmat4 toParent =
        parent ? geometry::tryInverse(matrices_[*parent]).value_or(glm::dmat4(0)) : glm::dmat4(1);
    pose_.joints[joint].translation += glm::dmat3(toParent) * delta;
    updateFrom(joint);
}

void MutablePose::updateFrom(std::size_t first) {
    const std::vector<bool> stale = skeleton_->subtreeMask(first);
    for (std::size_t i = first; i < matrices_.size(); ++i) {
        const std::optional<std::size_t> parent = skeleton_->joints[i].parent;
        if (stale[i])
            matrices_[i] = (parent ? matrices_[*parent] : glm::dmat4(1)) * pose_.joints[i].matrix();
    }
}

} // namespace ember::rigs
