#include "sim/instance_inputs.h"

namespace ember::sim {

void InputHistory::record(const InstanceInputs& inputs, Ticks from, Ticks to, Ticks lastStep) {
    std::erase_if(samples_, [&](const Sample& sample) { return sample.time >= to; });
    // The first inputs place the root at once. Until they came, the instance was emitting.
    if (samples_.empty() && from < to)
        samples_.push_back({from, {inputs.root, from > 0 || inputs.emitting}});
    samples_.push_back({to, inputs});

    const std::size_t firstNeeded = indexAt(lastStep - poseLookAhead);
    samples_.erase(samples_.begin(),
                   samples_.begin() +
                       static_cast<std::ptrdiff_t>(std::max<std::size_t>(firstNeeded, 1) - 1));
}

PoseDelta InputHistory::rootAt(Ticks time) const {
    const std::size_t index = indexAt(time);
    const Sample& earlier = samples_[index > 0 ? index - 1 : 0];
    const Sample& later = samples_[index];
    return SimulatedPose{{earlier.time, later.time}, {earlier.inputs.root}, {later.inputs.root}}
        .deltaAt(time);
}

bool InputHistory::isEmittingAt(Ticks time) const {
    return samples_[indexAt(time)].inputs.emitting;
}

std::size_t InputHistory::indexAt(Ticks time) const {
    const auto found = std::ranges::lower_bound(samples_, time, {}, &Sample::time);
    return std::min<std::size_t>(found - samples_.begin(), samples_.size() - 1);
}

} // namespace ember::sim
