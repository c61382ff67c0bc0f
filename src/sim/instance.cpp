#include "sim/instance.h"

#include "core/parallel.h"
#include "sim/island_stepping.h"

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
    if (history_)
        history_->influenceCache().clear();
    document_ = model::publish(std::move(document));
    scene_ = std::move(scene);
}

bool Instance::advanceTo(Ticks time, const InterruptCheck& interrupted,
                         const StepListener& onStep) {
    return stepTo(beginAdvance(time), interrupted, onStep);
}

model::DocumentPtr Instance::advanceAndWrite(Ticks time, Frame& frame,
                                             const InterruptCheck& interrupted,
                                             const StepListener& onStep) {
    const std::int64_t target = beginAdvance(time);

    // Simulated poses are needed before anything is written. And islands share a step's influences
    // only if none has gone on to a partial step.
    const bool defersLastStep = !scene_->simulatesPoses() &&
                                document_->stepRate().timeOf(target) == scene_->sceneTimeOf(time);
    if (!stepTo(defersLastStep ? target - 1 : target, interrupted, onStep))
        return nullptr;
    listIslandsBehind(target);
    if (!behind_.empty() && interrupted())
        return nullptr;

    model::DocumentPtr posed = write(frame, [&](Chunk islands) { takeStep(islands, target); });
    reportSteps(onStep);
    return posed;
}

void Instance::playTo(Ticks time) {
    const std::int64_t target = beginAdvance(time);
    if (states_.size() != 1) {
        stepTo(target, neverInterrupt, {});
        return;
    }
    for (IslandState& state = states_.front(); state.step() < target; ++stepsDone_)
        state.advance(scene_->islands().front(), *document_);
}

std::int64_t Instance::beginAdvance(Ticks time) {
    applyInputs(time);
    time_ = time;
    const std::int64_t target = scene_->stepAt(time);
    stepsDue_ = stepsDone_ = 0;
    for (std::size_t island = 0; island < states_.size(); ++island) {
        IslandState& state = states_[island];
        const CompiledIsland& plan = scene_->islands()[island];
        if (!state.canAdvanceTo(target))
            state = IslandState(plan, *document_);
        state.fastForwardTowards(target, plan, *document_);
        stepsDue_ += std::max<std::int64_t>(target - state.step(), 0);
    }
    return target;
}

void Instance::listIslandsBehind(std::int64_t step) {
    behind_.clear();
    for (std::size_t island = 0; island < states_.size(); ++island) {
        if (states_[island].step() < step)
            behind_.push_back(island);
    }
}

/// Islands are independent, so those that are behind take each step in parallel.
bool Instance::stepTo(std::int64_t last, const InterruptCheck& interrupted,
                      const StepListener& onStep) {
    listIslandsBehind(last);
    while (!behind_.empty()) {
        if (interrupted())
            return false;
        forEachChunk(behind_.size(), 1, [&](Chunk chunk) {
            const std::size_t island = behind_[chunk.index];
            states_[island].retryFastForward(last, scene_->islands()[island], *document_);
            takeStep({0, island, island + 1}, last);
        });
        reportSteps(onStep);
        std::erase_if(behind_, [&](std::size_t island) { return states_[island].step() >= last; });
    }
    return true;
}

void Instance::takeStep(Chunk islands, std::int64_t last) {
    stepIslandsBefore(last, islands.of(std::span(states_)),
                      islands.of(std::span(scene_->islands())), *document_);
}

void Instance::reportSteps(const StepListener& onStep) {
    stepsDone_ += std::ssize(behind_);
    if (onStep)
        onStep(behind_);
}

void Instance::applyInputs(Ticks time) {
    if (!newInputs_ && (!history_ || history_->isSteady()))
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
    history_->record(std::exchange(newInputs_, nullptr).get(), time_, time, lastStep);
}

double Instance::progress() const {
    return stepsDue_ == 0 ? 1 : static_cast<double>(stepsDone_) / static_cast<double>(stepsDue_);
}

model::DocumentPtr Instance::writeFrame(Frame& frame) const {
    return write(frame, [this](Chunk islands) {
        for (const IslandState& state : islands.of(std::span(states_)))
            state.prefetchArrays();
    });
}

model::DocumentPtr Instance::write(Frame& frame, const IslandPreparer& prepare) const {
    if (frame.layout != scene_->layout() ||
        frame.objects.size() != frame.layout->identities().size()) {
        frame.layout = scene_->layout();
        frame.objects = frame.layout->blankObjects();
    }
    frame.time = time_;
    presentSceneSettings(*document_, time_, frame);
    return presentObjects(*scene_, *frame.layout, document_, states_, time_, frame.objects,
                          prepare);
}

std::optional<Frame> Instance::frameAt(Ticks time, const InterruptCheck& interrupted) {
    Frame frame;
    if (!advanceAndWrite(time, frame, interrupted))
        return std::nullopt;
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
