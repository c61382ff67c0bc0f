#include "algo/rigs/clip.h"

#include "algo/curves/tangents.h"

#include <algorithm>

namespace ember::rigs {
namespace {

bool channelVaries(const ClipChannel& channel) {
    return std::adjacent_find(channel.values.begin(), channel.values.end(),
                              std::not_equal_to<>()) != channel.values.end();
}

} // namespace

glm::dvec4 ClipChannel::valueAt(double seconds) const {
    const auto keyAt = [this](std::size_t key, int part = 1) {
        return glm::dvec4(values[interpolation == InterpolationMode::Cubic ? 3 * key + part : key]);
    };

    // Files store times in single precision, so a step key may be slightly late.
    const double tolerance =
        interpolation == InterpolationMode::Step ? 1e-6 * std::max(1.0, seconds) : 0;
    const std::size_t next =
        std::upper_bound(times->begin(), times->end(), seconds + tolerance) - times->begin();
    if (next == 0 || next == times->size() || interpolation == InterpolationMode::Step)
        return keyAt(std::max<std::size_t>(next, 1) - 1);

    const double span = (*times)[next] - (*times)[next - 1];
    const double t = (seconds - (*times)[next - 1]) / span;
    if (interpolation == InterpolationMode::Cubic)
        return curves::hermite(keyAt(next - 1), keyAt(next - 1, 2), keyAt(next), keyAt(next, 0),
                               span, t);
    if (path == TargetPath::Rotation)
        return geometry::toComponents(geometry::slerp(geometry::fromComponents(keyAt(next - 1)),
                                                      geometry::fromComponents(keyAt(next)), t));
    return glm::mix(keyAt(next - 1), keyAt(next), t);
}

void Clip::apply(double seconds, SkeletonPose& pose) const {
    for (const ClipChannel& channel : channels) {
        const glm::dvec4 value = channel.valueAt(seconds);
        switch (channel.path) {
        case ClipChannel::TargetPath::Translation:
            pose.joints[channel.index].translation = value;
            break;
        case ClipChannel::TargetPath::Rotation:
            pose.joints[channel.index].rotation = glm::normalize(geometry::fromComponents(value));
            break;
        case ClipChannel::TargetPath::Scale:
            pose.joints[channel.index].scale = value;
            break;
        case ClipChannel::TargetPath::Morph:
            pose.morphWeights[channel.index] = value.x;
            break;
        }
    }
}

std::optional<std::size_t> Clip::rootJoint() const {
    std::optional<std::size_t> root;
    for (const ClipChannel& channel : channels) {
        if (channel.path == ClipChannel::TargetPath::Translation && channelVaries(channel))
            root = std::min(root.value_or(channel.index), channel.index);
    }
    return root;
}

Clip Clip::fromPoses(std::string name, const std::vector<SkeletonPose>& poses, double sampleRate) {
    auto times = std::make_shared<std::vector<double>>();
    for (std::size_t i = 0; i < poses.size(); ++i)
        times->push_back(static_cast<double>(i) / sampleRate);

    Clip clip{std::move(name), times->back()};
    for (std::size_t joint = 0; joint < poses.front().joints.size(); ++joint) {
        ClipChannel translations{ClipChannel::TargetPath::Translation, joint, times};
        ClipChannel rotations{ClipChannel::TargetPath::Rotation, joint, times};
        for (const SkeletonPose& pose : poses) {
            translations.values.emplace_back(pose.joints[joint].translation, 0);
            rotations.values.emplace_back(geometry::toComponents(pose.joints[joint].rotation));
        }
        clip.channels.push_back(std::move(rotations));
        if (joint == 0 || channelVaries(translations))
            clip.channels.push_back(std::move(translations));
    }
    return clip;
}

} // namespace ember::rigs
