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
    for (const CompiledIsland& plan : scene_->islands())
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
    const std::vector<CompiledIsland>& plans = scene_->islands();

    behind_.clear();
    stepsDue_ = stepsDone_ = 0;
    for (std::size_t island = 0; island < states_.size(); ++island) {
        IslandState& state = states_[island];
        if (!state.canAdvanceTo(target))
            state = IslandState(plans[island], *document_);
        state.fastForwardTowards(target, plans[island], *document_);
        if (state.step() < target) {
            behind_.push_back(island);
            stepsDue_ += target - state.step();
        }
    }

    // Islands are independent, so those that are behind take each step in parallel.
    while (!behind_.empty()) {
        if (interrupted())
            return false;
        forEachChunk(behind_.size(), 1, [&](Chunk chunk) {
            const std::size_t island = behind_[chunk.index];
            states_[island].prefetch();
            states_[island].advance(plans[island], *document_);
        });
        stepsDone_ += std::ssize(behind_);
        for (std::size_t i = 0; onStep && i < behind_.size(); ++i)
            onStep(behind_[i]);
        std::erase_if(behind_,
                      [&](std::size_t island) { return states_[island].step() >= target; });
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
    if (frame.layout != scene_->layout() || frame.objects.size() != frame.layout->labels().size()) {
        frame.layout = scene_->layout();
        frame.objects = frame.layout->blankObjects();
    }
    frame.time = time_;
    presentSceneSettings(*document_, time_, frame);
    return presentObjects(
        *scene_, *frame.layout, document_,
        [this](std::size_t island) -> const IslandState& {
            states_[island].prefetch();
            return states_[island];
        },
        time_, frame.objects);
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
