#include "algo/rigs/keyed_pose.h"

#include "algo/geometry/geometry.h"
#include "algo/rigs/humanoid_map.h"

#include <map>

namespace ember::rigs {
namespace {

/// The reflection that swaps the body's sides, in model space. With no pairs of joints, it reverses
/// X.
glm::dmat4 symmetryOf(const MutablePose& rest, const std::vector<std::size_t>& mirrors) {
    glm::dvec3 across(0);
    geometry::Bounds middles;
    for (std::size_t i = 0; i < mirrors.size(); ++i) {
        if (mirrors[i] <= i)
            continue;
        across += glm::abs(rest.positionOf(i) - rest.positionOf(mirrors[i]));
        middles.add((rest.positionOf(i) + rest.positionOf(mirrors[i])) / 2.0);
    }
    const glm::dvec3 normal = nearestAxis(across);
    return geometry::transformAboutPivot(middles.empty() ? glm::dvec3(0) : middles.centre(),
                                         glm::dmat3(1) - 2.0 * glm::outerProduct(normal, normal));
}

} // namespace

std::vector<std::size_t> findMirrorJoints(const Skeleton& skeleton) {
    // A stem has no numbers, so the joints of a finger share one. They are paired by depth, and
    // then by name.
    using Ranked = std::tuple<int, std::string, std::size_t>;
    std::map<std::string, std::map<BodySide, std::vector<Ranked>>> byStem;
    std::vector<int> depths;
    std::vector<std::size_t> mirrors;
    for (const Joint& joint : skeleton.joints) {
        depths.push_back(joint.parent ? depths[*joint.parent] + 1 : 0);
        const ParsedJointName name(joint.name);
        byStem[name.stem][name.side].emplace_back(depths.back(), joint.name, mirrors.size());
        mirrors.push_back(mirrors.size());
    }
    for (auto& [stem, sides] : byStem) {
        std::vector<Ranked>& left = sides[BodySide::Left];
        std::vector<Ranked>& right = sides[BodySide::Right];
        std::ranges::sort(left);
        std::ranges::sort(right);
        for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i)
            std::swap(mirrors[std::get<2>(left[i])], mirrors[std::get<2>(right[i])]);
    }
    return mirrors;
}

KeyedPose mirrorPose(const KeyedPose& pose, const Skeleton& skeleton,
                     const glm::dmat4& rigToObject) {
    const std::vector<std::size_t> mirrors = findMirrorJoints(skeleton);
    const MutablePose rest(skeleton, skeleton.restPose());
    const glm::dmat4 reflection = symmetryOf(rest, mirrors);
    const glm::dmat4 objectReflection =
        rigToObject * reflection * geometry::tryInverse(rigToObject).value_or(glm::dmat4(0));

    KeyedPose mirrored{pose.name};
    for (const KeyedPose::Joint& joint : pose.joints) {
        const std::optional<std::size_t> from = skeleton.find(joint.name);
        if (!from)
            continue;
        const std::size_t to = mirrors[*from];

        // An axis of rotation reverses in a mirror.
        const glm::dvec3 turn =
            rest.rotationOf(*from) *
            geometry::toRotationVector(geometry::fromEulerDegrees(joint.rotation));
        const glm::dvec3 mirroredTurn =
            glm::conjugate(rest.rotationOf(to)) * -(glm::dmat3(reflection) * turn);
        const glm::dvec3 offset =
            glm::conjugate(rest.parentRotationOf(to)) *
            (glm::dmat3(reflection) * (rest.parentRotationOf(*from) * joint.offset));
        mirrored.joints.push_back(
            {skeleton.joints[to].name,
             geometry::toEulerDegrees(geometry::fromRotationVector(mirroredTurn)), offset,
             joint.ikWeight, geometry::transformPoint(objectReflection, joint.ikPoint)});
    }
    return mirrored;
}

KeyedPose::Joint blendJoints(const KeyedPose::Joint& from, const KeyedPose::Joint& to,
                             double amount) {
    const glm::dquat rotation = geometry::slerp(geometry::fromEulerDegrees(from.rotation),
                                                geometry::fromEulerDegrees(to.rotation), amount);

    // A target that is off has no meaningful position to blend with.
    const glm::dvec3 point = to.ikWeight == 0     ? from.ikPoint
                             : from.ikWeight == 0 ? to.ikPoint
                                                  : glm::mix(from.ikPoint, to.ikPoint, amount);
    return {to.name,
            geometry::toEulerDegrees(rotation, glm::mix(from.rotation, to.rotation, amount)),
            glm::mix(from.offset, to.offset, amount),
            std::clamp(glm::mix(from.ikWeight, to.ikWeight, amount), 0.0, 1.0), point};
}

} // namespace ember::rigs
