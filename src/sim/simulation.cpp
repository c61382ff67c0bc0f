#include "sim/simulation.h"

#include <algorithm>

namespace ember {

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
            if (island.live.step() > lastGood)
                island.live = std::move(fresh);
        }
    }
    document_ = std::move(document);
}

Frame Simulation::frameAt(Ticks time) {
    return frameAt(time, [] { return false; }).value();
}

std::optional<Frame> Simulation::frameAt(Ticks time, const std::function<bool()>& interrupted) {
    const std::int64_t target = document_->steps().indexAt(time);
    for (Island& island : islands_) {
        if (!seek(island, target, interrupted))
            return std::nullopt;
    }

    Frame frame;
    frame.time = time;
    frame.background = toPremultipliedLinear(document_->settings().background);
    frame.finish = static_cast<const Finish&>(document_->settings());
    for (const ObjectPtr& object : document_->objects())
        frame.objects.push_back(presentWithoutState({*document_, *object, time}));
    for (const Island& island : islands_)
        present(island, frame);
    return frame;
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

bool Simulation::seek(Island& island, std::int64_t target,
                      const std::function<bool()>& interrupted) {
    const IslandState* saved = island.checkpoints.latest(target);
    const bool passed = island.live.step() > target;
    if (saved && (passed || saved->step() > island.live.step()))
        island.live = saved->clone();
    else if (passed)
        island.live = IslandState(island.plan, *document_);

    while (island.live.step() < target) {
        if (interrupted())
            return false;
        island.live.advance(island.plan, *document_);
        island.furthest = std::max(island.furthest, island.live.step());
        ++stepsTaken_;
        if (Checkpoints::isWorthSaving(island.live.step(), target))
            save(island, target);
    }
    return true;
}

void Simulation::save(Island& island, std::int64_t playhead) {
    if (island.live.bytes() > budgetBytes_)
        return;
    island.checkpoints.save(island.live);

    // The island that holds the most gives way, so a heavy one cannot crowd out the rest.
    while (checkpointBytes() > budgetBytes_) {
        Checkpoints& heaviest =
            std::max_element(islands_.begin(), islands_.end(),
                             [](const Island& a, const Island& b) {
                                 return a.checkpoints.bytes() < b.checkpoints.bytes();
                             })
                ->checkpoints;
        heaviest.drop(heaviest.leastWorthy(playhead).value().step);
    }
}

void Simulation::present(const Island& island, Frame& frame) const {
    std::optional<IslandState> between;
    if (frame.time > document_->steps().timeOf(island.live.step())) {
        between = island.live.clone();
        between->advance(island.plan, *document_, frame.time);
    }

    const IslandState& state = between ? *between : island.live;
    for (std::size_t i = 0; i < island.plan.members.size(); ++i) {
        const ObjectId& id = island.plan.members[i];
        state.member(i).present({*document_, document_->at(id), frame.time},
                                frame.objects[document_->indexOf(id)]);
    }
}

} // namespace ember
