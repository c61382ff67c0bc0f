#include "algo/rigs/retarget.h"

#include "core/text.h"

#include <algorithm>

namespace ember {

JointMap guessJointMap(const Skeleton& source, const Skeleton& target) {
    JointMap map(target.joints.size());
    for (std::size_t i = 0; i < map.size(); ++i)
        map[i] = source.find(target.joints[i].name);

    const Anatomy from(source);
    const Anatomy to(target);
    for (int role = 0; role < Anatomy::roleCount; ++role) {
        for (const Side side : {Side::Middle, Side::Left, Side::Right}) {
            const auto own = to.jointFor(static_cast<Role>(role), side);
            const auto other = from.jointFor(static_cast<Role>(role), side);
            if (own && other)
                map[*own] = other;
        }
    }
    return map;
}

Retargeter::Retargeter(const Skeleton& source, const Skeleton& target, JointMap map)
    : source_(&source), target_(&target), map_(std::move(map)) {
    const Anatomy from(source);
    const Anatomy to(target);
    if (from.stance() && to.stance())
        frame_ = *to.stance() * glm::conjugate(*from.stance());
    scale_ = from.legLength() && to.legLength() ? *to.legLength() / *from.legLength()
                                                : target.size() / source.size();

    // First align the target's limbs with the source's rest pose, such as an A-pose to a T-pose.
    const Poser theirs(source, source.rest());
    Poser own(target, target.rest());
    for (const Side side : {Side::Left, Side::Right}) {
        for (const Role role : {Role::UpperArm, Role::Forearm, Role::Thigh, Role::Shin}) {
            const auto joint = to.jointFor(role, side);
            const auto next = to.jointFor(static_cast<Role>(static_cast<int>(role) + 1), side);
            if (!joint || !next || !map_[*joint] || !map_[*next])
                continue;
            const glm::dvec3 bone =
                theirs.positionOf(*map_[*next]) - theirs.positionOf(*map_[*joint]);
            own.turn(*joint,
                     turnBetween(own.positionOf(*next) - own.positionOf(*joint), frame_ * bone));
        }
        if (const auto thigh = to.jointFor(Role::Thigh, side); thigh && map_[*thigh])
            anchors_.push_back(*thigh);
    }

    offsets_.resize(map_.size(), noRotation);
    for (std::size_t i = map_.size(); i-- > 0;) {
        if (!map_[i])
            continue;
        offsets_[i] = glm::conjugate(frame_ * theirs.rotationOf(*map_[i])) * own.rotationOf(i);
        root_ = i;
    }
    if (root_ && anchors_.size() < 2)
        anchors_ = {*root_};
}

void Retargeter::apply(const Posture& source, Posture& target) const {
    const Poser theirs(*source_, source);
    Poser own(*target_, std::move(target));
    for (std::size_t i = 0; i < map_.size(); ++i) {
        if (map_[i])
            own.orient(i, frame_ * theirs.rotationOf(*map_[i]) * offsets_[i]);
    }

    glm::dvec3 shortfall(0);
    for (const std::size_t anchor : anchors_)
        shortfall += frame_ * theirs.positionOf(*map_[anchor]) * scale_ - own.positionOf(anchor);
    if (root_)
        own.move(*root_, shortfall / static_cast<double>(anchors_.size()));
    target = own.posture();
}

} // namespace ember
