#include "sim/instance_inputs.h"

namespace ember::sim {

void InputHistory::record(const InstanceInputs* inputs, Ticks from, Ticks to, Ticks lastStep) {
    influenceCache_.clear();
    if (isSteady_) {
        samples_.resize(1);
        samples_.front().time = from;
    }
    if (inputs)
        latest_ = *inputs;

    // An advance of no length leaves the past as it was, and any new inputs act at once.
    if (from == to && !samples_.empty()) {
        if (hasLatestInputs(samples_.back()))
            return;
        if (samples_.size() == 1 || samples_[samples_.size() - 2].time < to - 1)
            samples_.back().time = to - 1;
    }
    std::erase_if(samples_, [&](const Sample& sample) { return sample.time >= to; });
    // The first inputs place the root at once. Until they came, the instance was emitting.
    if (samples_.empty() && from < to)
        samples_.push_back({from, latest_.root, from > 0 || latest_.emitting, latest_.colliders});
    samples_.push_back({to, latest_.root, latest_.emitting, latest_.colliders});
    placesRoot_ |= latest_.root != PoseDelta();

    const std::size_t firstNeeded = indexAt(lastStep - poseLookAhead);
    samples_.erase(samples_.begin(),
                   samples_.begin() +
                       static_cast<std::ptrdiff_t>(std::max<std::size_t>(firstNeeded, 1) - 1));
    isSteady_ = std::ranges::all_of(samples_,
                                    [&](const Sample& sample) { return hasLatestInputs(sample); });
}

bool InputHistory::hasLatestInputs(const Sample& sample) const {
    return sample.root == latest_.root && sample.emitting == latest_.emitting &&
           sample.colliders == latest_.colliders;
}

PoseDelta InputHistory::rootAt(Ticks time) const {
    const std::size_t index = indexAt(time);
    const Sample& earlier = samples_[index > 0 ? index - 1 : 0];
    const Sample& later = samples_[index];
    if (earlier.root == later.root)
        return later.root;
    return SimulatedPose{{earlier.time, later.time}, {earlier.root}, {later.root}}.deltaAt(time);
}

bool InputHistory::isEmittingAt(Ticks time) const {
    return isSteady_ ? latest_.emitting : samples_[indexAt(time)].emitting;
}

std::shared_ptr<const Influences> InputHistory::influencesOver(Interval interval) const {
    const std::vector<Collider>* latest = latest_.colliders.get();
    if (!latest || latest->empty())
        return nullptr;
    auto influences = std::make_shared<Influences>();
    influences->colliders = *latest;
    for (std::size_t i = 0; i < latest->size(); ++i) {
        collision::ObstacleShape& shape = influences->colliders[i].shape;
        shape.beginTransform = colliderTransformAt(i, interval.begin);
        shape.endTransform = colliderTransformAt(i, interval.end);
    }
    return influences;
}

glm::dmat4 InputHistory::colliderTransformAt(std::size_t collider, Ticks time) const {
    const Collider& latest = (*latest_.colliders)[collider];
    const auto transformIn = [&](const Sample& sample) {
        const bool isSame = sample.colliders && collider < sample.colliders->size() &&
                            (*sample.colliders)[collider].hostId == latest.hostId;
        return (isSame ? (*sample.colliders)[collider] : latest).shape.endTransform;
    };

    const std::size_t index = indexAt(time);
    const Sample& earlier = samples_[index > 0 ? index - 1 : 0];
    const Sample& later = samples_[index];
    const double fraction =
        index == 0
            ? 1
            : std::min(toSeconds(time - earlier.time) / toSeconds(later.time - earlier.time), 1.0);
    return transformIn(earlier) + (transformIn(later) - transformIn(earlier)) * fraction;
}

std::size_t InputHistory::indexAt(Ticks time) const {
    const auto found = std::ranges::lower_bound(samples_, time, {}, &Sample::time);
    return std::min<std::size_t>(found - samples_.begin(), samples_.size() - 1);
}

} // namespace ember::sim
