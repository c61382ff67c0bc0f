#include "sim/seekable_simulation.h"

namespace ember::sim {
namespace {

/// The checkpoint to seek from, or null if continuing from `state` is at least as good.
const IslandState* findCheckpointToRestore(std::int64_t target, const CheckpointStore& checkpoints,
                                           const IslandState& state) {
    const IslandState* saved = checkpoints.latestAtOrBefore(target);
    return saved && (!state.canAdvanceTo(target) || saved->step() > state.step()) ? saved : nullptr;
}

} // namespace

SeekableSimulation::SeekableSimulation(model::DocumentPtr document, std::size_t budgetBytes)
    : instance_(compile(std::move(document))), caches_(instance_.scene().islands().size()),
      budgetBytes_(budgetBytes) {}

void SeekableSimulation::setDocument(model::DocumentPtr document) {
    if (instance_.scene().wasCompiledFrom(document))
        return;

    Instance old = std::exchange(instance_, Instance(compile(std::move(document))));
    std::vector<IslandCache> oldCaches =
        std::exchange(caches_, std::vector<IslandCache>(instance_.scene().islands().size()));
    EditInvalidation edit(*old.scene().document(), this->document());
    std::map<model::ObjectIds, std::size_t> oldIslands;
    for (const IslandPlan& plan : old.scene().islands())
        oldIslands.emplace(plan.members, oldIslands.size());

    for (std::size_t island = 0; island < caches_.size(); ++island) {
        const CompiledIsland& plan = planOf(island);
        const auto same = oldIslands.find(plan.members);
        if (same == oldIslands.end() || old.scene().islands()[same->second] != plan)
            continue;
        const Ticks invalidFrom = edit.firstInvalidatedTime(plan);
        if (invalidFrom <= 0)
            continue;

        caches_[island] = std::move(oldCaches[same->second]);
        if (invalidFrom != distantFuture) {
            const std::int64_t lastValid = this->document().stepRate().indexAt(invalidFrom - 1);
            caches_[island].dropInvalidatedCheckpoints(lastValid);
            if (const IslandState& state = old.state(same->second);
                state.step() > lastValid || !state.isExact())
                continue;
        }
        instance_.exchangeState(
            island, old.exchangeState(same->second, IslandState(plan, this->document())));
    }
}

void SeekableSimulation::IslandCache::dropInvalidatedCheckpoints(std::int64_t lastValidStep) {
    checkpoints.dropInvalidatedAfter(lastValidStep);
    furthestStep = std::min(furthestStep, lastValidStep);
    lookAheadState.reset();
    precomputeState.reset();
}

Frame SeekableSimulation::frameAt(Ticks time) {
    return frameAt(time, neverInterrupt).value();
}

std::optional<Frame> SeekableSimulation::frameAt(Ticks time, const InterruptCheck& interrupted) {
    Frame frame;
    if (!advanceAndWrite(time, frame, interrupted))
        return std::nullopt;
    return frame;
}

model::DocumentPtr SeekableSimulation::advanceAndWrite(Ticks time, Frame& frame,
                                                       const InterruptCheck& interrupted) {
    return instance_.advanceAndWrite(time, frame, interrupted, beginSeek(time));
}

bool SeekableSimulation::advanceTo(Ticks time, const InterruptCheck& interrupted) {
    return instance_.advanceTo(time, interrupted, beginSeek(time));
}

Instance::StepListener SeekableSimulation::beginSeek(Ticks time) {
    setPlayhead(time);
    for (std::size_t island = 0; island < caches_.size(); ++island) {
        if (const IslandState* saved = findCheckpointToRestore(
                playhead_, caches_[island].checkpoints, instance_.state(island)))
            instance_.exchangeState(island, saved->clone());
    }
    return [this](std::span<const std::size_t> islands) { recordSeekSteps(islands); };
}

void SeekableSimulation::recordSeekSteps(std::span<const std::size_t> islands) {
    std::vector<std::size_t> due;
    std::size_t dueBytes = 0;
    for (const std::size_t island : islands) {
        const IslandState& state = instance_.state(island);
        if (!recordStep(island, state) || state.step() % CheckpointSchedule::minSpacing != 0 ||
            !scheduleOf(island).shouldSaveDuringSeek(state.step()))
            continue;
        due.push_back(island);

        // The budget is exceeded until the eviction, so only a small part of it is saved at once.
        if (dueBytes += state.bytes(); dueBytes > budgetBytes_ / 16) {
            saveLiveStates(std::exchange(due, {}));
            dueBytes = 0;
        }
    }
    saveLiveStates(due);
}

void SeekableSimulation::saveLiveStates(std::span<const std::size_t> islands) {
    for (const std::size_t island : islands)
        savedBytes_ -= caches_[island].checkpoints.bytes();
    forEachChunk(islands.size(), 1, [&](Chunk chunk) {
        saveCheckpoint(islands[chunk.index], instance_.state(islands[chunk.index]));
    });
    for (const std::size_t island : islands)
        savedBytes_ += caches_[island].checkpoints.bytes();
    evictCheckpointsOverBudget();
}

void SeekableSimulation::precomputeCheckpoints(Ticks playhead, const InterruptCheck& interrupted) {
    setPlayhead(playhead);
    for (const auto stepsOf : {&CheckpointSchedule::nearSteps, &CheckpointSchedule::farSteps}) {
        for (std::size_t island = 0; island < caches_.size(); ++island) {
            const CheckpointSchedule schedule = scheduleOf(island);
            for (const std::int64_t step : std::invoke(stepsOf, schedule)) {
                if (!caches_[island].checkpoints.contains(step) &&
                    !precomputeCheckpointAt(island, step, schedule, interrupted))
                    return;
            }
            caches_[island].precomputeState.reset();
        }
    }
}

bool SeekableSimulation::precomputeCheckpointAt(std::size_t island, std::int64_t step,
                                                const CheckpointSchedule& schedule,
                                                const InterruptCheck& interrupted) {
    std::optional<IslandState>& precomputeState = caches_[island].precomputeState;
    if (!precomputeState || !precomputeState->canAdvanceTo(step))
        precomputeState.emplace(planOf(island), document());
    if (const IslandState* saved =
            findCheckpointToRestore(step, caches_[island].checkpoints, *precomputeState))
        precomputeState = saved->clone();
    return precomputeState->advanceTo(step, planOf(island), document(), interrupted, [&] {
        if (!recordStep(island, *precomputeState) || !schedule.isScheduled(precomputeState->step()))
            return;
        savedBytes_ -= caches_[island].checkpoints.bytes();
        saveCheckpoint(island, *precomputeState);
        savedBytes_ += caches_[island].checkpoints.bytes();
        evictCheckpointsOverBudget();
    });
}

bool SeekableSimulation::runStateMachinesAhead(Ticks time, const InterruptCheck& interrupted) {
    const std::int64_t target = document().stepRate().indexAt(time);
    bool added = false;
    for (std::size_t island = 0; island < caches_.size(); ++island) {
        const IslandState& live = instance_.state(island);
        bool hasStateHistories = false;
        for (std::size_t i = 0; i < planOf(island).members.size(); ++i)
            hasStateHistories = hasStateHistories || !live.member(i).stateHistories().empty();
        if (!hasStateHistories)
            continue;

        std::optional<IslandState>& ahead = caches_[island].lookAheadState;
        if (&latestStateOf(island) == &live)
            ahead = live.clone();
        while (ahead->step() < target && !interrupted()) {
            ahead->advance(planOf(island), document());
            added = true;
        }
    }
    return added;
}

StateHistories SeekableSimulation::stateHistories() const {
    StateHistories all;
    for (std::size_t island = 0; island < caches_.size(); ++island) {
        const IslandState& state = latestStateOf(island);
        for (std::size_t i = 0; i < planOf(island).members.size(); ++i) {
            if (std::vector<StateHistory> each = state.member(i).stateHistories(); !each.empty())
                all[planOf(island).members[i]] = {std::move(each),
                                                  document().stepRate().timeOf(state.step())};
        }
    }
    return all;
}

Ticks SeekableSimulation::simulatedUntil() const {
    Ticks until = distantFuture;
    for (const IslandCache& cache : caches_)
        until = std::min(until, document().stepRate().timeOf(cache.furthestStep));
    return until;
}

std::size_t SeekableSimulation::checkpointBytes() const {
    std::size_t total = 0;
    for (const IslandCache& cache : caches_)
        total += cache.checkpoints.bytes();
    return total;
}

const IslandState& SeekableSimulation::latestStateOf(std::size_t island) const {
    const std::optional<IslandState>& ahead = caches_[island].lookAheadState;
    const IslandState& live = instance_.state(island);
    return ahead && ahead->step() > live.step() ? *ahead : live;
}

void SeekableSimulation::setPlayhead(Ticks time) {
    playhead_ = instance_.scene().stepAt(time);
    savedBytes_ = checkpointBytes();
    liveBytes_ = spacingBytes_ = 0;
    for (std::size_t island = 0; island < caches_.size(); ++island) {
        liveBytes_ += instance_.state(island).bytes();
        spacingBytes_ += instance_.state(island).bytesOverStepCost();
    }
}

/// The budget is divided among the islands in proportion to the sizes of their states.
CheckpointSchedule SeekableSimulation::scheduleOf(std::size_t island) const {
    const IslandState& state = instance_.state(island);
    const double fraction =
        std::min(1.0, static_cast<double>(state.bytes()) /
                          static_cast<double>(std::max<std::size_t>(liveBytes_, 1)));
    return {caches_[island].checkpoints.expectedBytesOf(state),
            std::max(state.bytesOverStepCost(), spacingBytes_),
            static_cast<std::size_t>(fraction * static_cast<double>(budgetBytes_)), document(),
            playhead_};
}

bool SeekableSimulation::recordStep(std::size_t island, const IslandState& state) {
    ++stepsTaken_;
    if (state.isExact())
        caches_[island].furthestStep = std::max(caches_[island].furthestStep, state.step());
    return state.isExact();
}

void SeekableSimulation::saveCheckpoint(std::size_t island, const IslandState& state) {
    CheckpointStore& checkpoints = caches_[island].checkpoints;
    if (checkpoints.expectedBytesOf(state) > budgetBytes_)
        return;
    checkpoints.save(state);
}

/// Evicts from the island with the most bytes saved, so that it cannot crowd out the others.
void SeekableSimulation::evictCheckpointsOverBudget() {
    while (savedBytes_ > budgetBytes_) {
        const auto largest = std::ranges::max_element(
            caches_, {}, [](const IslandCache& each) { return each.checkpoints.bytes(); });
        largest->checkpoints.evictOne(scheduleOf(largest - caches_.begin()));
        savedBytes_ = checkpointBytes();
    }
}

} // namespace ember::sim
