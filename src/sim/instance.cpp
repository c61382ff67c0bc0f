#include "sim/instance.h"

#include "sim/scene_presenting.h"

namespace ember::sim {

Instance::Instance(CompiledScenePtr scene, std::optional<std::int64_t> seed)
    : scene_(std::move(scene)), document_(scene_->document()) {
    if (seed) {
        model::Document seeded = *document_;
        seeded.setSeed(*seed);
        document_ = model::publish(std::move(seeded));
    }
    states_.reserve(scene_->islands().size());
    for (const IslandPlan& plan : scene_->islands())
        states_.emplace_back(plan, *document_);
}

bool Instance::advanceTo(Ticks time, const InterruptCheck& interrupted,
                         const StepListener& onStep) {
    applyInputs(time);
    time_ = time;
    targetStep_ = scene_->stepAt(time);

    const std::function<void()> afterStep = [&] {
        firstStep_ = firstStep_.value_or(states_[currentIsland_].step());
        if (onStep)
            onStep(currentIsland_);
    };
    for (currentIsland_ = 0; currentIsland_ < states_.size(); ++currentIsland_) {
        const IslandPlan& plan = scene_->islands()[currentIsland_];
        IslandState& state = states_[currentIsland_];
        if (!state.canAdvanceTo(targetStep_))
            state = IslandState(plan, *document_);
        firstStep_.reset();
        if (!state.advanceTo(targetStep_, plan, *document_, interrupted, afterStep))
            return false;
    }
    return true;
}

void Instance::applyInputs(Ticks time) {
    if (!inputs_)
        return;
    Ticks lastStep = time_;
    for (const IslandState& state : states_)
        lastStep = std::min(lastStep, document_->stepRate().timeOf(state.step()));
    history_.record(*inputs_, time_, time, lastStep);
    model::Document hosted = *document_;
    hosted.setHost(std::make_shared<const InputHistory>(history_));
    document_ = model::publish(std::move(hosted));
}

double Instance::progress() const {
    if (currentIsland_ >= states_.size())
        return 1;
    const double islandProgress =
        firstStep_ ? static_cast<double>(states_[currentIsland_].step() - *firstStep_ + 1) /
                         static_cast<double>(targetStep_ - *firstStep_ + 1)
                   : 0;
    return (static_cast<double>(currentIsland_) + islandProgress) /
           static_cast<double>(states_.size());
}

model::DocumentPtr Instance::writeFrame(Frame& frame) const {
    return presentScene(
        *scene_, document_,
        [this](std::size_t island) -> const IslandState& { return states_[island]; }, time_, frame);
}

std::optional<Frame> Instance::frameAt(Ticks time, const InterruptCheck& interrupted) {
    if (!advanceTo(time, interrupted))
        return std::nullopt;
    Frame frame;
    writeFrame(frame);
    return frame;
}

std::vector<ScriptFailure> Instance::scriptFailures() const {
    std::vector<ScriptFailure> failures;
    for (std::size_t island = 0; island < states_.size(); ++island) {
        for (const std::size_t i : scene_->islands()[island].simulatedObjects) {
            if (std::optional<ScriptFailure> failure = states_[island].member(i).scriptFailure())
                failures.push_back(std::move(*failure));
        }
    }
    return failures;
}

IslandState Instance::exchangeState(std::size_t island, IslandState state) {
    return std::exchange(states_[island], std::move(state));
}

std::optional<IslandState> Instance::stateBetweenSteps(std::size_t island) const {
    return states_[island].partialStepTo(scene_->sceneTimeOf(time_), scene_->islands()[island],
                                         *document_);
}

} // namespace ember::sim
