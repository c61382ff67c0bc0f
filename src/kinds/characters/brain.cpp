#include "kinds/characters/brain.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ember {

Brain::Brain(const Troupe& troupe, const Machine& machine, const Wiring& wiring, Actor& actor,
             std::vector<std::string> own, std::vector<Event>& raised)
    : troupe_(troupe), machine_(machine), wiring_(wiring), actor_(actor), thoughts_(actor.thoughts),
      raised_(raised) {
    for (std::string& event : own)
        events_.emplace(std::move(event), std::nullopt);
    for (const Call& call : troupe.step.surroundings.calls) {
        if (!call.event.empty() && troupe.mentions.heardEvents.contains(call.event) &&
            carriesTo(call, actor.body.position, troupe.asTarget(actor)))
            events_.emplace(call.event, Notice{call.source, call.position});
    }
}

void Brain::think() {
    if (!thoughts_.halt.empty())
        return;
    // Other actors' positions are unknown in the first step, so transitions wait for the second.
    if (!thoughts_.journal) {
        start();
        obeyForce();
        return;
    }
    updateVariables();
    for (const int state : thoughts_.states.active)
        perform(machine_.states[state].update, state, true);

    const std::optional<int> forced = obeyForce();
    int steps = 0;
    while (steps <= mostTransitions && thoughts_.halt.empty() && takeTransition(forced))
        ++steps;
    if (steps > mostTransitions)
        halt(steps);
    const std::vector<int>& active = thoughts_.states.active;
    const std::size_t held =
        forced ? std::find(active.begin(), active.end(), *forced) - active.begin() : 0;
    for (std::size_t depth = held; depth < thoughts_.states.active.size() && thoughts_.halt.empty();
         ++depth)
        reconsider(depth);
    if (!thoughts_.halt.empty())
        actor_.errands.clear();
}

std::vector<double> Brain::variables() const {
    std::vector<double> values = thoughts_.variables;
    for (const Character::Direction& direction : troupe_.character.directions) {
        const std::optional<std::size_t> index = wiring_.variable(direction.variable);
        if (direction.type == Character::Direction::Type::Bias && index && *index < values.size())
            values[*index] += direction.amount;
    }
    return values;
}

void Brain::start() {
    thoughts_.entered.assign(machine_.states.size(), troupe_.step.until);
    thoughts_.variables.resize(machine_.variables.size());
    for (std::size_t i = 0; i < machine_.variables.size(); ++i) {
        const Machine::Variable& variable = machine_.variables[i];
        const std::uint64_t key = Hasher().text(variable.name).value(actor_.body.id).result();
        setVariable(i, variable.start.at(troupe_.whims.uniform(key, Whim::Variable)));
    }
    reasons_ = {"Initial state"};
    wiring_.chart().start(thoughts_.states, hooks());
    record();
}

void Brain::updateVariables() {
    const double seconds = toSeconds(troupe_.step.whole.length());
    for (std::size_t i = 0; i < machine_.variables.size(); ++i) {
        const Machine::Variable& variable = machine_.variables[i];
        if (variable.mirrors.empty())
            setVariable(i, thoughts_.variables[i] + variable.drift * seconds);
        else
            setVariable(i, judgeAll(variable.mirrors, innermost(), combine(1, i)) ? 1 : 0);
    }
}

std::optional<int> Brain::obeyForce() {
    std::optional<int> forced;
    for (const Character::Direction& direction : troupe_.character.directions) {
        if (direction.type == Character::Direction::Type::Force && direction.on &&
            wiring_.state(direction.state))
            forced = wiring_.state(direction.state);
    }
    if (forced && !thoughts_.states.isIn(*forced)) {
        reasons_ = {"A key forces " + machine_.states[*forced].name};
        wiring_.chart().go(thoughts_.states, innermost(), *forced, hooks());
        record();
    }
    return forced;
}

/// The highest priority wins, and then the transition from the innermost state. Ties are broken at
/// random, by weight. Returns whether a transition was taken.
bool Brain::takeTransition(std::optional<int> forced) {
    const std::vector<int>& active = thoughts_.states.active;
    std::vector<std::pair<const Wiring::Link*, Verdicts>> best;
    std::vector<double> weights;
    std::pair<std::int64_t, std::ptrdiff_t> bestRank;
    for (const Wiring::Link& link : wiring_.links()) {
        const Machine::Transition& transition = machine_.transitions[link.transition];
        const bool isAny = link.from == Statechart::top;
        const auto source = std::find(active.begin(), active.end(), link.from);
        const bool leadsInwards =
            link.to != link.from && wiring_.chart().isWithin(link.to, link.from);
        const bool isOpen =
            (isAny || source != active.end()) && !(leadsInwards && thoughts_.states.isIn(link.to));
        const bool staysInForced =
            !forced || (link.to != *forced && wiring_.chart().isWithin(link.to, *forced));
        const std::pair rank(transition.priority, isAny ? -1 : source - active.begin());
        if (!isOpen || !staysInForced || thoughts_.isFinished || transition.weight <= 0 ||
            (!best.empty() && rank < bestRank))
            continue;

        auto verdicts = judgeAll(transition.conditions, isAny ? innermost() : link.from,
                                 combine(2, link.transition));
        if (!verdicts)
            continue;
        if (rank != bestRank) {
            best.clear();
            weights.clear();
        }
        bestRank = rank;
        best.emplace_back(&link, std::move(*verdicts));
        weights.push_back(transition.weight);
    }
    if (best.empty() || !thoughts_.halt.empty())
        return false;

    const auto& [link, verdicts] = best[drawByWeight(weights, draw()).value_or(0)];
    const Machine::Transition& transition = machine_.transitions[link->transition];
    reasons_ = {fmt::format("{} → {}", transition.from.empty() ? "Any state" : transition.from,
                            transition.to)};
    giveReasons(transition.conditions, verdicts);
    if (best.size() > 1)
        reasons_.push_back(fmt::format(
            "picked at random from {} transitions, with a {:.0f}% chance", best.size(),
            100 * transition.weight / std::accumulate(weights.begin(), weights.end(), 0.0)));
    hasChanged_ = true;
    for (const Condition& condition : transition.conditions) {
        if (!condition.negate &&
            (condition.type == Condition::Type::Event || condition.type == Condition::Type::Hears))
            spent_.emplace(condition.type, condition.event);
    }
    wiring_.chart().go(thoughts_.states, link->from == Statechart::top ? innermost() : link->from,
                       link->to, hooks());
    record(link->transition);
    return true;
}

void Brain::record(std::optional<std::size_t> transition) {
    Episode episode{troupe_.step.until, {}, transition, std::exchange(reasons_, {})};
    thoughts_.isFinished = false;
    for (const int state : thoughts_.states.active) {
        episode.states.push_back(machine_.states[state].name);
        thoughts_.isFinished = thoughts_.isFinished || machine_.states[state].isFinal;
    }
    thoughts_.journal = continued(thoughts_.journal, std::move(episode));
}

void Brain::halt(int steps) {
    std::set<std::string> names;
    Journal episode = thoughts_.journal;
    for (int i = 0; i < steps / 2 && episode; ++i, episode = episode->previous)
        names.insert(inQuotes(stateIn(episode)));
    thoughts_.halt = fmt::format(
        "its transitions looped endlessly through {}; give one of them a condition or a timer",
        fmt::join(names, ", "));
}

Statechart::Hooks Brain::hooks() {
    return {[this](int parent) { return pickChild(parent); },
            [this](int state) {
                thoughts_.entered[state] = troupe_.step.until;
                perform(machine_.states[state].entry, state, false);
            },
            [this](int state) { leave(state); }};
}

int Brain::innermost() const {
    return thoughts_.states.active.empty() ? Statechart::top : thoughts_.states.active.back();
}

} // namespace ember
