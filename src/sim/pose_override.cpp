#include "sim/pose_override.h"

#include <algorithm>

namespace ember::sim {
namespace {

double fractionOfSpan(Interval span, Ticks time) {
    constexpr Ticks maxExtrapolation = ticksPerSecond / 10;
    if (span.length() == 0)
        return 1;
    const Ticks clampedTime =
        std::clamp(time, span.begin - maxExtrapolation, span.end + maxExtrapolation);
    return toSeconds(clampedTime - span.begin) / toSeconds(span.length());
}

model::DocumentPtr publishPosed(const model::Document& document, SimulatedPoses poses) {
    return model::publish(document.posed(std::make_shared<const SimulatedPoses>(std::move(poses))));
}

} // namespace

Pose PoseDelta::appliedTo(const Pose& pose) const {
    const glm::dmat3 axes = glm::mat3_cast(rotation) * glm::dmat3(pose.matrix);
    return {{glm::dvec4(axes[0] * scale.x, 0), glm::dvec4(axes[1] * scale.y, 0),
             glm::dvec4(axes[2] * scale.z, 0), glm::dvec4(pose.position() + translation, 1)},
            rotation * pose.orientation,
            pose.scaleSigns *
                glm::mix(glm::dvec3(1), glm::dvec3(-1), glm::lessThan(scale, glm::dvec3(0)))};
}

PoseDelta SimulatedPose::deltaAt(Ticks time) const {
    const double fraction = fractionOfSpan(span, time);
    const PoseDelta& from = earlier.delta;
    const PoseDelta& to = later.delta;
    if (fraction == 1)
        return to;
    return {glm::mix(from.translation, to.translation, fraction),
            geometry::slerp(from.rotation, to.rotation, fraction),
            glm::mix(from.scale, to.scale, fraction)};
}

glm::dmat4 SimulatedPose::jointAt(const std::string& joint, Ticks time) const {
    const std::optional<rigs::JointPose> to =
        later.findJoint ? later.findJoint(joint) : std::nullopt;
    const double fraction = fractionOfSpan(span, time);
    if (!to || fraction == 1)
        return to.value_or(rigs::JointPose()).matrix();
    const rigs::JointPose from = (earlier.findJoint ? earlier.findJoint(joint) : to).value_or(*to);
    return rigs::JointPose{glm::mix(from.translation, to->translation, fraction),
                           geometry::slerp(from.rotation, to->rotation, fraction)}
        .matrix();
}

const SimulatedPose* simulatedPoseOf(const model::Document& document, const model::ObjectId& id) {
    const SimulatedPoses* poses = document.simulatedPoses().get();
    if (!poses)
        return nullptr;
    const auto found = poses->byObject.find(id);
    return found == poses->byObject.end() ? nullptr : &found->second;
}

Ticks timeSinceEvent(const model::Document& document, const model::ObjectId& sender,
                     const std::string& event, Ticks time) {
    const SimulatedPose* simulatedPose = simulatedPoseOf(document, sender);
    if (!simulatedPose)
        return 0;
    const auto sent = simulatedPose->later.firstEventTimes.find(event);
    return sent == simulatedPose->later.firstEventTimes.end()
               ? 0
               : std::max<Ticks>(time - sent->second, 0);
}

model::DocumentPtr buildPosedDocument(
    const model::Document& document,
    const std::function<void(const model::DocumentPtr&, SimulatedPoses&)>& addPoses) {
    SimulatedPoses withoutIk;
    addPoses(nullptr, withoutIk);
    SimulatedPoses withIk{{}, publishPosed(document, std::move(withoutIk))};
    addPoses(withIk.ikGoalDocument, withIk);
    return publishPosed(document, std::move(withIk));
}

model::DocumentPtr buildPosedDocumentBetween(const model::Document& earlier,
                                             const model::Document& later) {
    SimulatedPoses poses = *later.simulatedPoses();
    for (auto& [id, simulatedPose] : poses.byObject) {
        const SimulatedPose& before = earlier.simulatedPoses()->byObject.at(id);
        simulatedPose.span.begin = before.span.end;
        simulatedPose.earlier = before.later;
    }
    return publishPosed(later, std::move(poses));
}

} // namespace ember::sim
