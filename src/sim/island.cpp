#include "sim/island.h"

#include <algorithm>

namespace ember {

IslandState::IslandState(const IslandPlan& plan, const Document& document) {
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
    const Rate steps = document.settings().steps();
    const Interval whole{steps.timeOf(std::max<std::int64_t>(step_ - 1, 0)), steps.timeOf(step_)};

    Surroundings surroundings;
    for (const ObjectId& id : plan.providers) {
        const Object& provider = document.at(id);
        behaviourOf(provider).contribute(document, provider, whole, surroundings);
    }

    std::vector<Event> raised;
    const auto stepOf = [&](const Object& object) {
        return Step{document, object, whole, std::min(until, whole.end), surroundings, raised};
    };
    for (std::size_t i = 0; i < members_.size(); ++i)
        members_[i]->advance(stepOf(document.at(plan.members[i])));

    while (!raised.empty()) {
        std::vector<Event> events = std::exchange(raised, {});
        std::stable_sort(events.begin(), events.end(), [](const Event& a, const Event& b) {
            return std::tie(a.time, a.cause) < std::tie(b.time, b.cause);
        });
        for (const Event& event : events) {
            const auto member =
                std::lower_bound(plan.members.begin(), plan.members.end(), event.target->id);
            members_.at(member - plan.members.begin())->receive(stepOf(*event.target), event);
        }
    }
}

} // namespace ember
