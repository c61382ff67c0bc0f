#include "sim/instance.h"

#include "core/parallel.h"
#include "core/prefetch.h"

namespace ember {
namespace {

constexpr std::size_t presentingGrain = 32;

DocumentPtr withSeed(Document document, std::int64_t seed) {
    document.modify(sceneId, [&](Object& scene) { scene.stored<SceneSettings>().seed = seed; });
    return publish(std::move(document));
}

/// 2D objects follow the frame's time, and the rest follow `sceneTime`.
void presentAllWithoutState(const Document& document, Ticks sceneTime, Frame& frame) {
    frame.objects.clear();
    frame.objects.resize(document.objects().size());
    forEachChunk(frame.objects.size(), presentingGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            // Objects and their keys lie far apart in memory, so they are prefetched.
            if (i + 2 < chunk.end)
                prefetch(*document.objects()[i + 2]);
            if (i + 1 < chunk.end)
                document.objects()[i + 1]->prefetch(sceneTime);
            const Object& object = *document.objects()[i];
            presentWithoutState({document, object, object.kind().isFlat ? frame.time : sceneTime},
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

bool Instance::advanceTo(Ticks time, const Interrupt& interrupted, const StepListener& onStep) {
    applyInputs(time);
    time_ = time;
    targetStep_ = scene_->stepAt(time);

    const std::function<void()> afterStep = [&] {
        firstStep_ = firstStep_.value_or(states_[advancing_].step());
        if (onStep)
            onStep(advancing_);
    };
    for (advancing_ = 0; advancing_ < states_.size(); ++advancing_) {
        const IslandPlan& plan = scene_->islands()[advancing_];
        IslandState& state = states_[advancing_];
        if (!state.leadsTo(targetStep_))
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
    const AppliedInputs* previous = document_->inputs();
    const Shift from = previous ? previous->root.later.shift : inputs_->root;
    const Performance root{{std::min(time_, time), time}, {from}, {inputs_->root}};
    document_ = publish(document_->withInputs(
        std::make_shared<const AppliedInputs>(AppliedInputs{root, inputs_->emitting})));
}

double Instance::progress() const {
    if (advancing_ >= states_.size())
        return 1;
    const double own = firstStep_
                           ? static_cast<double>(states_[advancing_].step() - *firstStep_ + 1) /
                                 static_cast<double>(targetStep_ - *firstStep_ + 1)
                           : 0;
    return (static_cast<double>(advancing_) + own) / static_cast<double>(states_.size());
}

DocumentPtr Instance::writeFrame(Frame& frame) const {
    const std::vector<IslandPlan>& plans = scene_->islands();
    const Ticks sceneTime = scene_->sceneTimeOf(time_);
    frame.time = time_;
    frame.background = toPremultipliedLinear(document_->settings().background);
    frame.finish = static_cast<const Finish&>(document_->settings());

    // Islands that simulate poses are needed first. The others are copied one at a time.
    std::map<std::size_t, std::optional<IslandState>> between;
    const auto stateOf = [&](std::size_t island) -> const IslandState& {
        if (!between.contains(island))
            between[island] = stateBetweenSteps(island);
        return between[island] ? *between[island] : states_[island];
    };
    const auto hasPoses = [](const IslandPlan& plan) { return !plan.performers.empty(); };
    DocumentPtr posed = document_;
    if (std::ranges::any_of(plans, hasPoses)) {
        posed = stagedWith(*document_, [&](const DocumentPtr& reached, Performances& all) {
            for (std::size_t island = 0; island < plans.size(); ++island) {
                if (hasPoses(plans[island]))
                    stateOf(island).addStances(plans[island], *document_, reached, all);
            }
        });
    }

    presentAllWithoutState(*posed, sceneTime, frame);
    for (std::size_t island = 0; island < plans.size(); ++island) {
        for (std::size_t i = 0; i < plans[island].members.size(); ++i) {
            const ObjectId& id = plans[island].members[i];
            stateOf(island).member(i).present({*posed, posed->at(id), sceneTime},
                                              frame.objects[posed->indexOf(id)]);
        }
        between.erase(island);
    }
    return posed;
}

std::optional<Frame> Instance::frameAt(Ticks time, const Interrupt& interrupted) {
    if (!advanceTo(time, interrupted))
        return std::nullopt;
    Frame frame;
    writeFrame(frame);
    return frame;
}

std::vector<ScriptFault> Instance::scriptFaults() const {
    std::vector<ScriptFault> faults;
    for (std::size_t island = 0; island < states_.size(); ++island) {
        for (const std::size_t i : scene_->islands()[island].performers) {
            if (std::optional<ScriptFault> fault = states_[island].member(i).scriptFault())
                faults.push_back(std::move(*fault));
        }
    }
    return faults;
}

IslandState Instance::exchangeState(std::size_t island, IslandState state) {
    return std::exchange(states_[island], std::move(state));
}

std::optional<IslandState> Instance::stateBetweenSteps(std::size_t island) const {
    const Ticks sceneTime = scene_->sceneTimeOf(time_);
    if (sceneTime <= document_->steps().timeOf(states_[island].step()))
        return std::nullopt;
    IslandState between = states_[island].clone();
    between.advance(scene_->islands()[island], *document_, sceneTime);
    return between;
}

} // namespace ember
