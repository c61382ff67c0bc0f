#include "kinds/characters/foot_ik.h"

#include "algo/rigs/ik.h"

#include <algorithm>

namespace ember::characters {
namespace {

constexpr std::array legSides{rigs::BodySide::Left, rigs::BodySide::Right};

/// In leg lengths: the height below which a foot is in contact, how far a locked foot may be from
/// its animated position, and how far the hips may drop.
constexpr double footContactHeight = 0.055;
constexpr double maxFootLockDistance = 0.4;
constexpr double maxHipDrop = 0.4;

constexpr double footBlendSeconds = 0.07;

} // namespace

void FootIk::advance(const CharacterModel& model, const rigs::SkeletonPose& pose,
                     const glm::dmat4& world, const glm::dvec3& velocity,
                     const collision::Occluders& ground, double seconds) {
    const rigs::HumanoidMap& humanoid = model.animations->humanoid;
    const std::vector<glm::dmat4> matrices = model.skeleton().modelMatrices(pose);
    const double localLegLength =
        humanoid.legLength().value_or(0) * glm::length(model.rigToObject[0]);
    const double legLength = localLegLength * glm::length(world[1]);
    const double blend = std::min(1.0, seconds / footBlendSeconds);

    for (std::size_t i = 0; i < feet_.size() && legLength > 0; ++i) {
        // A foot rolls over its toe, so the toe is the joint to lock.
        const auto toe = humanoid.jointFor(rigs::HumanoidBone::Toe, legSides[i]);
        const auto lockJoint = toe ? toe : humanoid.jointFor(rigs::HumanoidBone::Foot, legSides[i]);
        if (!lockJoint)
            continue;
        Foot& foot = feet_[i];
        const glm::dvec3 animated = model.rigToObject * matrices[*lockJoint][3];
        const glm::dvec3 worldPosition = geometry::transformPoint(world, animated);
        const glm::dvec3 swingVelocity =
            glm::dmat3(world) * (animated - foot.lastAnimated.value_or(animated)) / seconds;
        foot.lastAnimated = animated;

        const double restHeight =
            (model.rigToObject * model.animations->restMatrices[*lockJoint][3]).y -
            model.lowestJointHeight;
        const double speed = glm::length(velocity);
        const bool swingsAhead = speed > 0.05 * legLength &&
                                 glm::dot(swingVelocity, velocity) > 0.05 * legLength * speed;
        const double lockDistance = glm::length(glm::dvec2(foot.correction.x, foot.correction.z));
        foot.isCatchingUp =
            lockDistance > (foot.isCatchingUp ? 0.02 : maxFootLockDistance) * legLength;
        if (animated.y > restHeight + footContactHeight * localLegLength || swingsAhead ||
            foot.isCatchingUp)
            foot.lockedPosition.reset();
        else if (!foot.lockedPosition)
            foot.lockedPosition = worldPosition + foot.correction;

        const glm::dvec3 horizontal = foot.lockedPosition ? *foot.lockedPosition - worldPosition
                                                          : foot.correction * (1 - blend);
        const glm::dvec3 above(worldPosition.x + horizontal.x, world[3].y + legLength / 2,
                               worldPosition.z + horizontal.z);
        const auto hit = ground.raycast(above, above - glm::dvec3(0, legLength, 0));
        const double lift = hit && hit->distance > 0 ? legLength / 2 - hit->distance : 0;
        foot.correction = {horizontal.x, glm::mix(foot.correction.y, lift, blend), horizontal.z};
    }
}

void FootIk::snapToGround(const CharacterModel& model, const rigs::SkeletonPose& pose,
                          const glm::dmat4& world, const collision::Occluders& ground) {
    advance(model, pose, world, glm::dvec3(0), ground, footBlendSeconds);
    for (Foot& foot : feet_)
        foot = {.correction = foot.correction};
}

void FootIk::apply(const CharacterModel& model, const glm::dmat4& toRig,
                   rigs::MutablePose& mutablePose) const {
    struct Leg {
        std::size_t ankle;
        glm::dvec3 goal;
        glm::dquat rotation;
    };

    const rigs::HumanoidMap& humanoid = model.animations->humanoid;
    const glm::dvec3 up = geometry::normalizeOr(toRig[1], {0, 1, 0});
    std::vector<Leg> legs;
    double hipDrop = 0;
    for (std::size_t i = 0; i < feet_.size(); ++i) {
        const auto ankle = humanoid.jointFor(rigs::HumanoidBone::Foot, legSides[i]);
        const auto hip = humanoid.jointFor(rigs::HumanoidBone::Thigh, legSides[i]);
        if (!ankle || !hip || !humanoid.legLength())
            return;
        legs.push_back({*ankle,
                        mutablePose.positionOf(*ankle) + glm::dmat3(toRig) * feet_[i].correction,
                        mutablePose.rotationOf(*ankle)});

        const double maxReach =
            std::max(0.995 * *humanoid.legLength(),
                     glm::distance(mutablePose.positionOf(*hip), mutablePose.positionOf(*ankle)));
        const glm::dvec3 span = mutablePose.positionOf(*hip) - legs.back().goal;
        const double drop = glm::dot(span, up);
        const double horizontalSquared = glm::dot(span, span) - drop * drop;
        hipDrop = std::max(
            hipDrop, drop - std::sqrt(std::max(0.0, maxReach * maxReach - horizontalSquared)));
    }

    if (const auto hips = humanoid.jointFor(rigs::HumanoidBone::Hips))
        mutablePose.translate(
            *hips, -up * std::min(hipDrop, maxHipDrop * humanoid.legLength().value_or(0)));
    for (const Leg& leg : legs) {
        rigs::solveTwoBone(mutablePose, leg.ankle, leg.goal);
        mutablePose.setRotation(leg.ankle, leg.rotation);
    }
}

} // namespace ember::characters
