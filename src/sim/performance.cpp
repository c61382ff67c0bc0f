#include "sim/performance.h"

#include <algorithm>

namespace ember {
namespace {

double shareOf(Interval span, Ticks time) {
    constexpr Ticks furthestBeyond = ticksPerSecond / 10;
    if (span.length() == 0)
        return 1;
    const Ticks near = std::clamp(time, span.begin - furthestBeyond, span.end + furthestBeyond);
    return toSeconds(near - span.begin) / toSeconds(span.length());
}

DocumentPtr carrying(const Document& document, Performances all) {
    return publish(document.posed(std::make_shared<const Performances>(std::move(all))));
}

} // namespace

Pose Shift::appliedTo(const Pose& pose) const {
    const glm::dmat3 axes = glm::mat3_cast(turn) * glm::dmat3(pose.matrix);
    return {{glm::dvec4(axes[0] * scale.x, 0), glm::dvec4(axes[1] * scale.y, 0),
             glm::dvec4(axes[2] * scale.z, 0), glm::dvec4(pose.position() + move, 1)},
            turn * pose.orientation,
            pose.mirror *
                glm::mix(glm::dvec3(1), glm::dvec3(-1), glm::lessThan(scale, glm::dvec3(0)))};
}

Shift Performance::shiftAt(Ticks time) const {
    const double share = shareOf(span, time);
    const Shift& from = earlier.shift;
    const Shift& to = later.shift;
    if (share == 1)
        return to;
    return {glm::mix(from.move, to.move, share), slerp(from.turn, to.turn, share),
            glm::mix(from.scale, to.scale, share)};
}

glm::dmat4 Performance::jointAt(const std::string& joint, Ticks time) const {
    const std::optional<JointPose> to = later.joint ? later.joint(joint) : std::nullopt;
    const double share = shareOf(span, time);
    if (!to || share == 1)
        return to.value_or(JointPose()).matrix();
    const JointPose from = (earlier.joint ? earlier.joint(joint) : to).value_or(*to);
    return JointPose{glm::mix(from.translation, to->translation, share),
                     slerp(from.rotation, to->rotation, share)}
        .matrix();
}

const Performance* performanceOf(const Document& document, const ObjectId& id) {
    const Performances* all = document.performances().get();
    if (!all)
        return nullptr;
    const auto found = all->byObject.find(id);
    return found == all->byObject.end() ? nullptr : &found->second;
}

Ticks timeSinceCue(const Document& document, const ObjectId& sender, const std::string& event,
                   Ticks time) {
    const Performance* performance = performanceOf(document, sender);
    if (!performance)
        return 0;
    const auto sent = performance->later.cues.find(event);
    return sent == performance->later.cues.end() ? 0 : std::max<Ticks>(time - sent->second, 0);
}

DocumentPtr stagedWith(const Document& document,
                       const std::function<void(const DocumentPtr&, Performances&)>& add) {
    Performances plain;
    add(nullptr, plain);
    Performances reaching{{}, carrying(document, std::move(plain))};
    add(reaching.reached, reaching);
    return carrying(document, std::move(reaching));
}

DocumentPtr stagedBetween(const Document& earlier, const Document& later) {
    Performances all = *later.performances();
    for (auto& [id, performance] : all.byObject) {
        const Performance& before = earlier.performances()->byObject.at(id);
        performance.span.begin = before.span.end;
        performance.earlier = before.later;
    }
    return carrying(later, std::move(all));
}

} // namespace ember
