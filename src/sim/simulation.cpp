#include "sim/simulation.h"

namespace ember {
namespace {

/// The checkpoint to seek from, or null if continuing from `state` is at least as good.
const IslandState* checkpointFor(std::int64_t target, const Checkpoints& checkpoints,
                                 const IslandState& state) {
    const IslandState* saved = checkpoints.latest(target);
    return saved && (!state.leadsTo(target) || saved->step() > state.step()) ? saved : nullptr;
}

} // namespace

Simulation::Simulation(DocumentPtr document, std::size_t budgetBytes)
    : instance_(compile(std::move(document))), caches_(instance_.scene().islands().size()),
      budgetBytes_(budgetBytes) {}

void Simulation::setDocument(DocumentPtr document) {
    if (document == instance_.scene().document())
        return;

    Instance old = std::exchange(instance_, Instance(compile(std::move(document))));
    std::vector<IslandCache> oldCaches =
        std::exchange(caches_, std::vector<IslandCache>(instance_.scene().islands().size()));
    std::map<ObjectIds, std::size_t> oldIslands;
    for (const IslandPlan& plan : old.scene().islands())
        oldIslands.emplace(plan.members, oldIslands.size());

    for (std::size_t island = 0; island < caches_.size(); ++island) {
        const IslandPlan& plan = planOf(island);
        const auto same = oldIslands.find(plan.members);
        if (same == oldIslands.end() || old.scene().islands()[same->second] != plan)
            continue;
        const Ticks changed = firstChange(plan, *old.scene().document(), this->document());
        if (changed <= 0)
            continue;

        caches_[island] = std::move(oldCaches[same->second]);
        if (changed != never) {
            const std::int64_t lastValid = this->document().steps().indexAt(changed - 1);
            caches_[island].dropInvalidatedCheckpoints(lastValid);
            if (const IslandState& state = old.state(same->second);
                state.step() > lastValid || !state.isExact())
                continue;
        }
        instance_.exchangeState(
            island, old.exchangeState(same->second, IslandState(plan, this->document())));
    }
}

void Simulation::IslandCache::dropInvalidatedCheckpoints(std::int64_t lastValidStep) {
    checkpoints.dropAfter(lastValidStep);
    furthest = std::min(furthest, lastValidStep);
    foreseen.reset();
    scout.reset();
}

Frame Simulation::frameAt(Ticks time) {
    return frameAt(time, neverInterrupt).value();
}

std::optional<Frame> Simulation::frameAt(Ticks time, const Interrupt& interrupted) {
    if (!advanceTo(time, interrupted))
        return std::nullopt;
    Frame frame;
    instance_.writeFrame(frame);
    return frame;
}

bool Simulation::advanceTo(Ticks time, const Interrupt& interrupted) {
    standAt(time);
    for (std::size_t island = 0; island < caches_.size(); ++island) {
        if (const IslandState* saved =
                checkpointFor(playhead_, caches_[island].checkpoints, instance_.state(island)))
            instance_.exchangeState(island, saved->clone());
    }
    return instance_.advanceTo(time, interrupted, [this](std::size_t island) {
        const IslandState& state = instance_.state(island);
        if (recordStep(island, state) && gridOf(island).isWorthSaving(state.step()))
            saveCheckpoint(island, state);
    });
}

void Simulation::fillIn(Ticks playhead, const Interrupt& interrupted) {
    standAt(playhead);
    for (const auto stepsOf : {&CheckpointGrid::nearSteps, &CheckpointGrid::farSteps}) {
        for (std::size_t island = 0; island < caches_.size(); ++island) {
            const CheckpointGrid grid = gridOf(island);
            for (const std::int64_t step : std::invoke(stepsOf, grid)) {
                if (!caches_[island].checkpoints.has(step) &&
                    !fillInStep(island, step, grid, interrupted))
                    return;
            }
            caches_[island].scout.reset();
        }
    }
}

bool Simulation::fillInStep(std::size_t island, std::int64_t step, const CheckpointGrid& grid,
                            const Interrupt& interrupted) {
    std::optional<IslandState>& scout = caches_[island].scout;
    if (!scout || !scout->leadsTo(step))
        scout.emplace(planOf(island), document());
    if (const IslandState* saved = checkpointFor(step, caches_[island].checkpoints, *scout))
        scout = saved->clone();
    return scout->advanceTo(step, planOf(island), document(), interrupted, [&] {
        if (recordStep(island, *scout) && grid.has(scout->step()))
            saveCheckpoint(island, *scout);
    });
}

bool Simulation::foresee(Ticks time, const Interrupt& interrupted) {
    const std::int64_t target = document().steps().indexAt(time);
    bool added = false;
    for (std::size_t island = 0; island < caches_.size(); ++island) {
        const IslandState& live = instance_.state(island);
        const auto keepsJournals = [&](std::size_t i) {
            return !live.member(i).journals().empty();
        };
        if (std::ranges::none_of(planOf(island).performers, keepsJournals))
            continue;

        std::optional<IslandState>& ahead = caches_[island].foreseen;
        if (&latestStateOf(island) == &live)
            ahead = live.clone();
        while (ahead->step() < target && !interrupted()) {
            ahead->advance(planOf(island), document());
            added = true;
        }
    }
    return added;
}

Journals Simulation::journals() const {
    Journals all;
    for (std::size_t island = 0; island < caches_.size(); ++island) {
        const IslandState& state = latestStateOf(island);
        for (const std::size_t i : planOf(island).performers) {
            if (std::vector<Journal> each = state.member(i).journals(); !each.empty())
                all[planOf(island).members[i]] = {std::move(each),
                                                  document().steps().timeOf(state.step())};
        }
    }
    return all;
}

Ticks Simulation::simulatedUntil() const {
    Ticks until = never;
    for (const IslandCache& cache : caches_)
        until = std::min(until, document().steps().timeOf(cache.furthest));
    return until;
}

std::size_t Simulation::checkpointBytes() const {
    std::size_t total = 0;
    for (const IslandCache& cache : caches_)
        total += cache.checkpoints.bytes();
    return total;
}

const IslandState& Simulation::latestStateOf(std::size_t island) const {
    const std::optional<IslandState>& ahead = caches_[island].foreseen;
    const IslandState& live = instance_.state(island);
    return ahead && ahead->step() > live.step() ? *ahead : live;
}

void Simulation::standAt(Ticks time) {
    playhead_ = instance_.scene().stepAt(time);
    savedBytes_ = checkpointBytes();
    liveBytes_ = 0;
    for (std::size_t island = 0; island < caches_.size(); ++island)
        liveBytes_ += instance_.state(island).bytes();
}

/// The budget is divided among the islands in proportion to the sizes of their states.
CheckpointGrid Simulation::gridOf(std::size_t island) const {
    const std::size_t bytes = instance_.state(island).bytes();
    const double share =
        std::min(1.0, static_cast<double>(bytes) /
                          static_cast<double>(std::max<std::size_t>(liveBytes_, 1)));
    return {bytes, static_cast<std::size_t>(share * static_cast<double>(budgetBytes_)), document(),
            playhead_};
}

bool Simulation::recordStep(std::size_t island, const IslandState& state) {
    ++stepsTaken_;
    if (state.isExact())
        caches_[island].furthest = std::max(caches_[island].furthest, state.step());
    return state.isExact();
}

void Simulation::saveCheckpoint(std::size_t island, const IslandState& state) {
    if (state.bytes() > budgetBytes_)
        return;
    Checkpoints& checkpoints = caches_[island].checkpoints;
    savedBytes_ -= checkpoints.bytes();
    checkpoints.save(state);
    savedBytes_ += checkpoints.bytes();

    // Evict from the island with the most bytes saved, so that it cannot crowd out the others.
    while (savedBytes_ > budgetBytes_) {
        const auto heaviest = std::ranges::max_element(
            caches_, {}, [](const IslandCache& each) { return each.checkpoints.bytes(); });
        heaviest->checkpoints.dropLeastWorthy(gridOf(heaviest - caches_.begin()));
        savedBytes_ = checkpointBytes();
    }
}

} // namespace ember
