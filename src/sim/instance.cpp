#include "sim/instance.h"

#include "core/parallel.h"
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

void Instance::replaceScene(CompiledScenePtr scene) {
    model::Document document = *scene->document();
    document.setSeed(document_->seed());
    document.setHost(history_);
    document_ = model::publish(std::move(document));
    scene_ = std::move(scene);
}

bool Instance::advanceTo(Ticks time, const InterruptCheck& interrupted,
                         const StepListener& onStep) {
    applyInputs(time);
    time_ = time;
    const std::int64_t target = scene_->stepAt(time);
    const std::vector<IslandPlan>& plans = scene_->islands();

    std::vector<std::size_t> behind;
    stepsDue_ = stepsDone_ = 0;
    for (std::size_t island = 0; island < states_.size(); ++island) {
        IslandState& state = states_[island];
        if (!state.canAdvanceTo(target))
            state = IslandState(plans[island], *document_);
        state.fastForwardTowards(target, plans[island], *document_);
        if (state.step() < target) {
            behind.push_back(island);
            stepsDue_ += target - state.step();
        }
    }

    // Islands are independent, so those that are behind take each step in parallel.
    while (!behind.empty()) {
        if (interrupted())
            return false;
        forEachChunk(behind.size(), 1, [&](Chunk chunk) {
            states_[behind[chunk.index]].advance(plans[behind[chunk.index]], *document_);
        });
        stepsDone_ += std::ssize(behind);
        for (std::size_t i = 0; onStep && i < behind.size(); ++i)
            onStep(behind[i]);
        std::erase_if(behind, [&](std::size_t island) { return states_[island].step() >= target; });
    }
    return true;
}

void Instance::applyInputs(Ticks time) {
    if (!inputs_)
        return;
    Ticks lastStep = time_;
    for (const IslandState& state : states_)
        lastStep = std::min(lastStep, document_->stepRate().timeOf(state.step()));
    if (!history_) {
        history_ = std::make_shared<InputHistory>();
        model::Document hosted = *document_;
        hosted.setHost(history_);
        document_ = model::publish(std::move(hosted));
    }
    history_->record(*inputs_, time_, time, lastStep);
}

double Instance::progress() const {
    return stepsDue_ == 0 ? 1 : static_cast<double>(stepsDone_) / static_cast<double>(stepsDue_);
}

model::DocumentPtr Instance::writeFrame(Frame& frame) const {
    presentSceneSettings(*document_, time_, frame);
    return presentObjects(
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
        for (std::size_t i = 0; i < scene_->islands()[island].members.size(); ++i) {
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
