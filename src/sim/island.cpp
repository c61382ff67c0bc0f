#include "sim/island.h"

#include <algorithm>

namespace ember {

IslandState::IslandState(const IslandPlan& plan, const Document& document)
    : step_(plan.firstStep - 1) {
    for (const ObjectId& id : plan.members)
        members_.push_back(behaviourOf(document.at(id)).start());
}

IslandState IslandState::clone() const {
    IslandState copy;
    copy.step_ = step_;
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
    const std::vector<Surroundings> surroundings = surroundingsOver(whole, plan, document);

    std::map<ObjectId, Crowd> crowds;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (Crowd crowd = members_[i]->crowd())
            crowds.emplace(plan.members[i], std::move(crowd));
    }

    std::vector<Event> raised;
    const auto stepOf = [&](std::size_t member) {
        return Step{document,
                    document.at(plan.members[member]),
                    step_,
                    whole,
                    std::min(until, whole.end),
                    surroundings[member],
                    crowds,
                    raised};
    };
    for (std::size_t i = 0; i < members_.size(); ++i)
        members_[i]->advance(stepOf(i));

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

std::vector<Surroundings> IslandState::surroundingsOver(Interval interval, const IslandPlan& plan,
                                                        const Document& document) const {
    std::vector<Surroundings> all(members_.size());
    for (const auto& [id, reached] : plan.providers) {
        const Object& provider = document.at(id);
        const Behaviour& behaviour = behaviourOf(provider);
        Surroundings provided;
        behaviour.contribute(document, provider, interval, provided);
        if (behaviour.provides(provider, Capability::MutualForce)) {
            std::vector<PointMass> masses;
            for (const std::size_t i : reached)
                members_[i]->addMasses(document, document.at(plan.members[i]), interval, masses);
            behaviour.couple({document, provider, interval.middle()}, masses, provided);
        }
        for (const std::size_t i : reached)
            all[i].add(provided);
    }
    return all;
}

} // namespace ember
