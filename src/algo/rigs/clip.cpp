#include "algo/rigs/clip.h"

#include "algo/curves/tangents.h"

#include <algorithm>

namespace ember {
namespace {

bool varies(const ClipChannel& channel) {
    return std::adjacent_find(channel.values.begin(), channel.values.end(),
                              std::not_equal_to<>()) != channel.values.end();
}

} // namespace

glm::dvec4 ClipChannel::valueAt(double seconds) const {
    const auto keyAt = [this](std::size_t key, int part = 1) {
        return glm::dvec4(values[between == Between::Cubic ? 3 * key + part : key]);
    };

    // Files store times in single precision, so a step key may be slightly late.
    const double slack = between == Between::Step ? 1e-6 * std::max(1.0, seconds) : 0;
    const std::size_t next =
        std::upper_bound(times->begin(), times->end(), seconds + slack) - times->begin();
    if (next == 0 || next == times->size() || between == Between::Step)
        return keyAt(std::max<std::size_t>(next, 1) - 1);

    const double span = (*times)[next] - (*times)[next - 1];
    const double t = (seconds - (*times)[next - 1]) / span;
    if (between == Between::Cubic)
        return hermite(keyAt(next - 1), keyAt(next - 1, 2), keyAt(next), keyAt(next, 0), span, t);
    if (drives == Drives::Rotation)
        return toComponents(slerp(fromComponents(keyAt(next - 1)), fromComponents(keyAt(next)), t));
    return glm::mix(keyAt(next - 1), keyAt(next), t);
}

void Clip::apply(double seconds, Posture& posture) const {
    for (const ClipChannel& channel : channels) {
        const glm::dvec4 value = channel.valueAt(seconds);
        switch (channel.drives) {
        case ClipChannel::Drives::Translation:
            posture.joints[channel.index].translation = value;
            break;
        case ClipChannel::Drives::Rotation:
            posture.joints[channel.index].rotation = glm::normalize(fromComponents(value));
            break;
        case ClipChannel::Drives::Scale:
            posture.joints[channel.index].scale = value;
            break;
        case ClipChannel::Drives::Morph:
            posture.morphs[channel.index] = value.x;
            break;
        }
    }
}

std::optional<std::size_t> Clip::rootJoint() const {
    std::optional<std::size_t> root;
    for (const ClipChannel& channel : channels) {
        if (channel.drives == ClipChannel::Drives::Translation && varies(channel))
            root = std::min(root.value_or(channel.index), channel.index);
    }
    return root;
}

Clip Clip::sampled(std::string name, const std::vector<Posture>& postures, double perSecond) {
    auto times = std::make_shared<std::vector<double>>();
    for (std::size_t i = 0; i < postures.size(); ++i)
        times->push_back(static_cast<double>(i) / perSecond);

    Clip clip{std::move(name), times->back()};
    for (std::size_t joint = 0; joint < postures.front().joints.size(); ++joint) {
        ClipChannel places{ClipChannel::Drives::Translation, joint, times};
        ClipChannel turns{ClipChannel::Drives::Rotation, joint, times};
        for (const Posture& posture : postures) {
            places.values.emplace_back(posture.joints[joint].translation, 0);
            turns.values.emplace_back(toComponents(posture.joints[joint].rotation));
        }
        clip.channels.push_back(std::move(turns));
        if (joint == 0 || varies(places))
            clip.channels.push_back(std::move(places));
    }
    return clip;
}

} // namespace ember
