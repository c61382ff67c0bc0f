#include "sim/island.h"

#include <algorithm>
#include <utility>

namespace ember {

IslandState::IslandState(const IslandPlan& plan, const Document& document)
    : step_(plan.firstStep - 1), time_(document.steps().timeOf(step_)) {
    for (const ObjectId& id : plan.members)
        members_.push_back(behaviourOf(document.at(id)).start());
}

IslandState IslandState::clone() const {
    IslandState copy;
    copy.step_ = step_;
    copy.exactFrom_ = exactFrom_;
    copy.time_ = time_;
    for (const auto& member : members_)
        copy.members_.push_back(member->clone());
    return copy;
}

std::size_t IslandState::bytes() const {
    std::size_t total = sizeof *this;
    for (const auto& member : members_)
        total += member->bytes();
    return total;
}

void IslandState::advance(const IslandPlan& plan, const Document& document, Ticks until) {
    ++step_;
    const Rate steps = document.steps();
    const Interval whole{steps.timeOf(step_ - 1), steps.timeOf(step_)};
    const std::map<ObjectId, Crowd> crowds = crowdsOf(plan);
    DocumentPtr staged = stage(plan, document);
    std::vector<Surroundings> surroundings =
        surroundingsOver(whole, plan, staged ? *staged : document);
    time_ = std::min(until, whole.end);

    std::vector<Event> raised;
    const auto stepOf = [&](std::size_t member) {
        return Step{staged ? *staged : document,
                    document.at(plan.members[member]),
                    step_,
                    whole,
                    time_,
                    surroundings[member],
                    crowds,
                    raised};
    };

    // Simulated objects see the poses from the start of the step. The other members then see how
    // the simulated objects moved during it.
    advancePerformers(plan, stepOf);
    if (staged && plan.performers.size() < members_.size()) {
        staged = stagedBetween(*staged, *stage(plan, document));
        surroundings = surroundingsOver(whole, plan, *staged);
    }
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (!std::binary_search(plan.performers.begin(), plan.performers.end(), i))
            members_[i]->advance(stepOf(i));
    }
    deliver(raised, plan, stepOf);
}

bool IslandState::advanceTo(std::int64_t target, const IslandPlan& plan, const Document& document,
                            const std::function<bool()>& interrupted,
                            const std::function<void()>& onStep) {
    // Playback never asks for this many steps at once.
    constexpr std::int64_t shortestLeap = 32;
    if (target - step_ > shortestLeap)
        leapTowards(target, plan, document);
    while (step_ < target) {
        if (interrupted())
            return false;
        advance(plan, document);
        onStep();
    }
    return true;
}

void IslandState::leapTowards(std::int64_t target, const IslandPlan& plan,
                              const Document& document) {
    const auto isMutual = [&](const auto& entry) {
        const Object& provider = document.at(entry.first);
        return provides(provider, Influence::MutualForce);
    };
    if (members_.size() > 1 || document.mode() != Document::Mode::Saved ||
        std::ranges::any_of(plan.providers, isMutual))
        return;
    const std::int64_t landing =
        members_.front()->leap(document, document.at(plan.members.front()), step_, target);
    if (std::exchange(step_, landing) != landing) {
        time_ = document.steps().timeOf(step_);
        exactFrom_ = target;
    }
}

void IslandState::advancePerformers(const IslandPlan& plan,
                                    const std::function<Step(std::size_t)>& stepOf) {
    std::map<std::string_view, std::pair<std::vector<State*>, std::vector<Step>>> byKind;
    for (const std::size_t i : plan.performers) {
        const Step step = stepOf(i);
        auto& [states, steps] = byKind[step.object.kind().key];
        states.push_back(members_[i].get());
        steps.push_back(step);
    }
    for (const auto& [kind, all] : byKind)
        capabilityOf<PoseSimulator>(all.second.front().object)->advanceAll(all.first, all.second);
}

void IslandState::deliver(std::vector<Event>& raised, const IslandPlan& plan,
                          const std::function<Step(std::size_t)>& stepOf) {
    for (int generation = 0; !raised.empty(); ++generation) {
        std::vector<Event> events = std::exchange(raised, {});
        std::sort(events.begin(), events.end(), [](const Event& a, const Event& b) {
            if (a.target != b.target)
                return a.target->id < b.target->id;
            return std::tie(a.time, a.cause) < std::tie(b.time, b.cause);
        });
        auto first = events.begin();
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const auto end = std::partition_point(first, events.end(), [&](const Event& event) {
                return event.target->id == plan.members[i];
            });
            if (first != end)
                members_[i]->receive(stepOf(i), {first, end}, generation);
            first = end;
        }
    }
}

void IslandState::addStances(const IslandPlan& plan, const Document& document,
                             const DocumentPtr& reached, Performances& all) const {
    for (const std::size_t i : plan.performers) {
        const Stance stance =
            members_[i]->stance(document, document.at(plan.members[i]), time_, reached);
        all.byObject.emplace(plan.members[i], Performance{{time_, time_}, stance, stance});
    }
}

void IslandState::explain(const IslandPlan& plan, const Document& document, const Focus& focus,
                          Insight& insight) const {
    const std::size_t member = plan.indexOf(focus.object).value();
    const Interval whole{document.steps().timeOf(step_), document.steps().timeOf(step_ + 1)};
    const DocumentPtr staged = stage(plan, document);
    const Document& now = staged ? *staged : document;
    std::vector<Event> unheard;
    members_[member]->explain({now, document.at(focus.object), step_ + 1, whole, whole.end,
                               surroundingsOver(whole, plan, now)[member], crowdsOf(plan), unheard},
                              focus.member, insight);
}

DocumentPtr IslandState::stage(const IslandPlan& plan, const Document& document) const {
    if (plan.performers.empty())
        return nullptr;
    return stagedWith(document, [&](const DocumentPtr& reached, Performances& all) {
        addStances(plan, document, reached, all);
    });
}

std::map<ObjectId, Crowd> IslandState::crowdsOf(const IslandPlan& plan) const {
    std::map<ObjectId, Crowd> crowds;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (Crowd crowd = members_[i]->crowd())
            crowds.emplace(plan.members[i], std::move(crowd));
    }
    return crowds;
}

std::vector<Surroundings> IslandState::surroundingsOver(Interval interval, const IslandPlan& plan,
                                                        const Document& document) const {
    std::vector<Surroundings> all(members_.size());
    for (const auto& [id, reached] : plan.providers) {
        const Object& provider = document.at(id);

        Surroundings provided;
        addInfluencesOf(document, provider, interval, provided);
        if (const auto* mutual = capabilityOf<MutualForceProvider>(provider)) {
            std::vector<PointMass> masses;
            for (const std::size_t i : reached)
                members_[i]->addMasses(document, document.at(plan.members[i]), interval, masses);
            mutual->couple({document, provider, interval.middle()}, masses, provided);
        }
        for (const std::size_t i : reached)
            all[i].add(provided);
    }

    for (const auto& [stirred, other] : plan.stirrings)
        members_[other]->addMovers({document, document.at(plan.members[other]), interval.begin},
                                   all[stirred].movers);

    std::vector<Call> calls;
    for (const std::size_t i : plan.performers)
        members_[i]->addCalls(calls);
    for (const std::size_t i : plan.performers)
        all[i].calls.insert(all[i].calls.end(), calls.begin(), calls.end());
    return all;
}

} // namespace ember
