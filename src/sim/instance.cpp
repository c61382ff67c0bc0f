#include "sim/instance.h"

#include "core/parallel.h"
#include "core/prefetch.h"

namespace ember::sim {
namespace {

constexpr std::size_t presentChunkSize = 32;

model::DocumentPtr withSeed(model::Document document, std::int64_t seed) {
    document.modify(model::sceneId, [&](model::Object& scene) {
        scene.stored<model::SceneSettings>().seed = seed;
    });
    return model::publish(std::move(document));
}

/// 2D objects follow the frame's time, and the rest follow `sceneTime`.
void presentAllWithoutState(const model::Document& document, Ticks sceneTime, Frame& frame) {
    frame.objects.clear();
    frame.objects.resize(document.objects().size());
    forEachChunk(frame.objects.size(), presentChunkSize, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            // Objects and their keys lie far apart in memory, so they are prefetched.
            if (i + 2 < chunk.end)
                prefetch(*document.objects()[i + 2]);
            if (i + 1 < chunk.end)
                document.objects()[i + 1]->prefetch(sceneTime);
            const model::Object& object = *document.objects()[i];
            presentWithoutState({document, object, object.kind().is2d ? frame.time : sceneTime},
                                frame.objects[i]);
        }
    });
}

} // namespace

Instance::Instance(CompiledScenePtr scene, std::optional<std::int64_t> seed)
    : scene_(std::move(scene)),
      document_(seed ? withSeed(*scene_->document(), *seed) : scene_->document()) {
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
    auto history =
        std::make_shared<InputHistory>(document_->inputs() ? *document_->inputs() : InputHistory());
    history->record(*inputs_, time_, time, lastStep);
    document_ = model::publish(document_->withInputs(std::move(history)));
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
    const std::vector<IslandPlan>& plans = scene_->islands();
    const Ticks sceneTime = scene_->sceneTimeOf(time_);
    frame.time = time_;
    frame.background = image::toPremultipliedLinear(document_->settings().background);
    frame.postProcess = static_cast<const model::PostProcess&>(document_->settings());

    // Partial steps are taken on copies. Islands with poses are copied first, and each of the
    // others is copied, presented and freed in turn.
    std::map<std::size_t, std::optional<IslandState>> between;
    const auto stateOf = [&](std::size_t island) -> const IslandState& {
        if (!between.contains(island))
            between[island] = stateBetweenSteps(island);
        return between[island] ? *between[island] : states_[island];
    };
    const auto hasPoses = [](const IslandPlan& plan) { return !plan.simulatedObjects.empty(); };
    model::DocumentPtr posed = document_;
    if (std::ranges::any_of(plans, hasPoses)) {
        posed = buildPosedDocument(
            *document_, [&](const model::DocumentPtr& ikGoalDocument, SimulatedPoses& poses) {
                for (std::size_t island = 0; island < plans.size(); ++island) {
                    if (hasPoses(plans[island]))
                        stateOf(island).addPoseOverrides(plans[island], *document_, ikGoalDocument,
                                                         poses);
                }
            });
    }

    presentAllWithoutState(*posed, sceneTime, frame);
    for (std::size_t island = 0; island < plans.size(); ++island) {
        for (std::size_t i = 0; i < plans[island].members.size(); ++i) {
            const model::ObjectId& id = plans[island].members[i];
            stateOf(island).member(i).present({*posed, posed->at(id), sceneTime},
                                              frame.objects[posed->indexOf(id)]);
        }
        between.erase(island);
    }
    return posed;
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
    const Ticks sceneTime = scene_->sceneTimeOf(time_);
    if (sceneTime <= document_->stepRate().timeOf(states_[island].step()))
        return std::nullopt;
    IslandState between = states_[island].clone();
    between.advance(scene_->islands()[island], *document_, sceneTime);
    return between;
}

} // namespace ember::sim
