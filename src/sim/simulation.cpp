#include "sim/simulation.h"

#include "core/parallel.h"
#include "core/prefetch.h"
#include "sim/picture_space.h"

#include <algorithm>

namespace ember {
namespace {

/// In steps. Playing never asks for so many at once.
constexpr std::int64_t shortestLeap = 32;

constexpr std::size_t presentingGrain = 32;

} // namespace

Simulation::Simulation(DocumentPtr document, std::size_t budgetBytes) : budgetBytes_(budgetBytes) {
    setDocument(std::move(document));
}

void Simulation::setDocument(DocumentPtr document) {
    if (document == document_)
        return;

    std::map<ObjectIds, Island> old;
    for (Island& island : islands_) {
        const ObjectIds members = island.plan.members;
        old.emplace(members, std::move(island));
    }
    islands_.clear();

    for (IslandPlan& plan : planIslands(*document)) {
        const auto same = old.find(plan.members);
        const bool planHolds = same != old.end() && same->second.plan == plan;
        const Ticks changed = planHolds ? firstChange(plan, *document_, *document) : always;
        IslandState fresh(plan, *document);
        if (changed <= 0) {
            islands_.push_back({std::move(plan), std::move(fresh)});
            continue;
        }

        Island& island = islands_.emplace_back(std::move(same->second));
        if (changed != never) {
            const std::int64_t lastGood = document->steps().indexAt(changed - 1);
            island.checkpoints.dropAfter(lastGood);
            island.furthest = std::min(island.furthest, lastGood);
            island.foreseen.reset();
            island.scout.reset();
            if (island.live.step() > lastGood || !island.live.isExact())
                island.live = std::move(fresh);
        }
    }
    document_ = std::move(document);
    hasFlatObjects_ = std::ranges::any_of(
        document_->objects(), [](const ObjectPtr& object) { return object->kind().isFlat; });
}

Frame Simulation::frameAt(Ticks time) {
    return frameAt(time, [] { return false; }).value();
}

std::optional<Frame> Simulation::frameAt(Ticks time, const std::function<bool()>& interrupted) {
    if (!advanceTo(time, interrupted))
        return std::nullopt;

    Frame frame;
    frame.time = time;
    frame.background = toPremultipliedLinear(document_->settings().background);
    frame.finish = static_cast<const Finish&>(document_->settings());
    present(frame);
    return frame;
}

Ticks Simulation::sceneTimeOf(Ticks time) const {
    return hasFlatObjects_ ? sceneTimeAt(*document_, time) : time;
}

void Simulation::standAt(Ticks time) {
    playhead_ = document_->steps().indexAt(sceneTimeOf(time));
    savedBytes_ = checkpointBytes();
    liveBytes_ = 0;
    for (const Island& island : islands_)
        liveBytes_ += island.live.bytes();
}

bool Simulation::advanceTo(Ticks time, const std::function<bool()>& interrupted) {
    standAt(time);
    for (seeking_ = 0; seeking_ < islands_.size(); ++seeking_) {
        Island& island = islands_[seeking_];
        if (!seek(island, island.live, playhead_, interrupted,
                  [&](std::int64_t step) { return gridOf(island).isWorthSaving(step); }))
            return false;
    }
    return true;
}

double Simulation::progress() const {
    if (seeking_ >= islands_.size() || playhead_ <= seekOutset_)
        return 1;
    const double own = static_cast<double>(islands_[seeking_].live.step() - seekOutset_) /
                       static_cast<double>(playhead_ - seekOutset_);
    return (static_cast<double>(seeking_) + own) / static_cast<double>(islands_.size());
}

void Simulation::fillIn(Ticks playhead, const std::function<bool()>& interrupted) {
    standAt(playhead);
    for (const auto stepsOf : {&CheckpointGrid::nearSteps, &CheckpointGrid::farSteps}) {
        for (Island& island : islands_) {
            const CheckpointGrid grid = gridOf(island);
            for (const std::int64_t step : std::invoke(stepsOf, grid)) {
                if (island.checkpoints.has(step))
                    continue;
                if (!island.scout)
                    island.scout.emplace(island.plan, *document_);
                if (!seek(island, *island.scout, step, interrupted,
                          [&](std::int64_t each) { return grid.has(each); }))
                    return;
            }
            island.scout.reset();
        }
    }
}

Insight Simulation::explain(const Focus& focus, Ticks time) const {
    Insight insight;
    time = sceneTimeOf(time);
    if (const Object* object = document_->follow(focus.object))
        behaviourOf(*object).explain({*document_, *object, time}, insight);

    const Island* island = islandOf(focus.object);
    if (island && island->live.member(*island->plan.indexOf(focus.object)).crowd()) {
        const std::optional<IslandState> between =
            focus.member ? stateBetweenSteps(*island, time) : std::nullopt;
        (between ? *between : island->live).explain(island->plan, *document_, focus, insight);
    }
    return insight;
}

std::optional<Polyline> Simulation::courseOf(const Focus& focus, Ticks span,
                                             const std::function<bool()>& interrupted) const {
    const Island* island = islandOf(focus.object);
    if (!island)
        return Polyline();

    Polyline course;
    IslandState state = island->live.clone();
    const std::size_t member = *island->plan.indexOf(focus.object);
    for (std::int64_t left = document_->steps().indexAt(span); left >= 0; --left) {
        const Crowd crowd = state.member(member).crowd();
        if (!crowd)
            break;
        const auto agent = std::find_if(crowd->begin(), crowd->end(),
                                        [&](const Body& body) { return body.id == focus.member; });
        if (agent == crowd->end())
            break;
        if (interrupted())
            return std::nullopt;
        course.emplace_back(agent->position);
        state.advance(island->plan, *document_);
    }
    return course;
}

bool Simulation::foresee(Ticks time, const std::function<bool()>& interrupted) {
    const std::int64_t target = document_->steps().indexAt(time);
    bool added = false;
    for (Island& island : islands_) {
        const auto keepsJournals = [&](std::size_t i) {
            return !island.live.member(i).journals().empty();
        };
        if (std::none_of(island.plan.performers.begin(), island.plan.performers.end(),
                         keepsJournals))
            continue;
        if (&island.latest() == &island.live)
            island.foreseen = island.live.clone();
        while (island.foreseen->step() < target && !interrupted()) {
            island.foreseen->advance(island.plan, *document_);
            added = true;
        }
    }
    return added;
}

Journals Simulation::journals() const {
    Journals all;
    for (const Island& island : islands_) {
        const IslandState& state = island.latest();
        for (const std::size_t i : island.plan.performers) {
            if (std::vector<Journal> each = state.member(i).journals(); !each.empty())
                all[island.plan.members[i]] = {std::move(each),
                                               document_->steps().timeOf(state.step())};
        }
    }
    return all;
}

Ticks Simulation::simulatedUntil() const {
    Ticks until = never;
    for (const Island& island : islands_)
        until = std::min(until, document_->steps().timeOf(island.furthest));
    return until;
}

std::size_t Simulation::checkpointBytes() const {
    std::size_t total = 0;
    for (const Island& island : islands_)
        total += island.checkpoints.bytes();
    return total;
}

bool Simulation::seek(Island& island, IslandState& state, std::int64_t target,
                      const std::function<bool()>& interrupted,
                      const std::function<bool(std::int64_t)>& wanted) {
    const IslandState* saved = island.checkpoints.latest(target);
    if (saved && (!state.leadsTo(target) || saved->step() > state.step()))
        state = saved->clone();
    else if (!state.leadsTo(target))
        state = IslandState(island.plan, *document_);
    if (target - state.step() > shortestLeap)
        state.leapTowards(target, island.plan, *document_);

    seekOutset_ = state.step();
    while (state.step() < target) {
        if (interrupted())
            return false;
        state.advance(island.plan, *document_);
        ++stepsTaken_;
        if (!state.isExact())
            continue;
        island.furthest = std::max(island.furthest, state.step());
        if (wanted(state.step()))
            save(island, state);
    }
    return true;
}

/// Each island's share of the budget is as its share of all the states.
CheckpointGrid Simulation::gridOf(const Island& island) const {
    const double share =
        std::min(1.0, static_cast<double>(island.live.bytes()) /
                          static_cast<double>(std::max<std::size_t>(liveBytes_, 1)));
    return {island.live.bytes(),
            static_cast<std::size_t>(share * static_cast<double>(budgetBytes_)), *document_,
            playhead_};
}

void Simulation::save(Island& island, const IslandState& state) {
    if (state.bytes() > budgetBytes_)
        return;
    savedBytes_ -= island.checkpoints.bytes();
    island.checkpoints.save(state);
    savedBytes_ += island.checkpoints.bytes();

    // The island that holds the most gives way, so a heavy one cannot crowd out the rest.
    while (savedBytes_ > budgetBytes_) {
        Island& heaviest = *std::ranges::max_element(
            islands_, {}, [](const Island& each) { return each.checkpoints.bytes(); });
        heaviest.checkpoints.dropLeastWorthy(gridOf(heaviest));
        savedBytes_ = checkpointBytes();
    }
}

std::optional<IslandState> Simulation::stateBetweenSteps(const Island& island, Ticks time) const {
    if (time <= document_->steps().timeOf(island.live.step()))
        return std::nullopt;
    IslandState between = island.live.clone();
    between.advance(island.plan, *document_, time);
    return between;
}

const Simulation::Island* Simulation::islandOf(const ObjectId& id) const {
    const auto found = std::find_if(islands_.begin(), islands_.end(),
                                    [&](const Island& island) { return island.plan.indexOf(id); });
    return found == islands_.end() ? nullptr : &*found;
}

void Simulation::present(Frame& frame) const {
    const auto performs = [](const Island& island) { return !island.plan.performers.empty(); };

    const Ticks time = sceneTimeOf(frame.time);

    // Performers must be known before any pose. Other islands are copied one at a time.
    std::map<const Island*, std::optional<IslandState>> between;
    const auto stateOf = [&](const Island& island) -> const IslandState& {
        if (!between.contains(&island))
            between[&island] = stateBetweenSteps(island, time);
        return between[&island] ? *between[&island] : island.live;
    };
    if (std::any_of(islands_.begin(), islands_.end(), performs)) {
        frame.staged = stagedWith(*document_, [&](const DocumentPtr& reached, Performances& all) {
            for (const Island& island : islands_) {
                if (performs(island))
                    stateOf(island).addStances(island.plan, *document_, reached, all);
            }
        });
    }

    const Document& document = frame.staged ? *frame.staged : *document_;

    frame.objects.resize(document.objects().size());
    forEachChunk(frame.objects.size(), presentingGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            // Objects and their keys lie far apart in memory, so they are sent for ahead.
            if (i + 2 < chunk.end)
                prefetch(*document.objects()[i + 2]);
            if (i + 1 < chunk.end)
                document.objects()[i + 1]->prefetch(time);
            const Object& object = *document.objects()[i];
            presentWithoutState({document, object, object.kind().isFlat ? frame.time : time},
                                frame.objects[i]);
        }
    });
    for (const Island& island : islands_) {
        for (std::size_t i = 0; i < island.plan.members.size(); ++i) {
            const ObjectId& id = island.plan.members[i];
            stateOf(island).member(i).present({document, document.at(id), time},
                                              frame.objects[document.indexOf(id)]);
        }
        between.erase(&island);
    }
}

} // namespace ember
