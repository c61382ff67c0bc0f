#include "ai/state_machine_runner.h"

#include "core/portable_math.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::ai {

std::optional<StateMachineRunner::ConditionResults>
StateMachineRunner::evaluateConditions(const std::vector<Condition>& conditions, int state,
                                       std::uint64_t salt) {
    ConditionResults results;
    for (const Condition& condition : conditions) {
        ConditionResult result =
            evaluateCondition(condition, state, hashCombine(salt, results.size()));
        if (result.holds == condition.negate ||
            (result.holds && consumedTriggers_.contains({condition.type, condition.event})))
            return std::nullopt;
        results.push_back(std::move(result));
    }
    return results;
}

StateMachineRunner::ConditionResult
StateMachineRunner::evaluateCondition(const Condition& condition, int state, std::uint64_t salt) {
    const sim::Step& step = context_.step;
    const auto randomAt = [&](Ticks time, MachineRandomChannel channel) {
        return context_.random.uniform(hashCombine(hashCombine(agent_.body().id, salt), time),
                                       channel);
    };
    switch (condition.type) {
        using enum Condition::Type;
    case Timer: {
        const Ticks entered = state == agents::Statechart::root ? 0 : instance_.entryTimes[state];
        return {secondsIn(state) >=
                    condition.seconds.lerp(randomAt(entered, MachineRandomChannel::Timer)) - 1e-9,
                secondsIn(state)};
    }
    case Hears:
        return evaluateHearing(condition);
    case Event: {
        const auto event = events_.find(condition.event);
        return event == events_.end() ? ConditionResult()
                                      : ConditionResult{true, {}, event->second};
    }
    case Variable: {
        const std::optional<std::size_t> index = compiled_.findVariable(condition.variable);
        const std::vector<double> values = variables();
        return index ? ConditionResult{agents::WorldCondition{*index, condition.comparison,
                                                              condition.value}
                                           .isSatisfiedBy(values),
                                       values[*index]}
                     : ConditionResult();
    }
    case Arrived:
        return {!instance_.moveTasks.empty() && instance_.moveTasks.back().hasArrived};
    case ClipEnded:
        return {agent_.hasClipEnded([&](int clipOwner) {
            const int ancestor = state;
            return clipOwner != agents::Statechart::root &&
                   compiled_.chart().isWithin(clipOwner, ancestor);
        })};
    case Done:
        return {state != agents::Statechart::root && isDone(state)};
    case Chance:
        return {!hasTransitioned_ && secondsIn(state) > 0 &&
                randomAt(step.until, MachineRandomChannel::Chance) <
                    1 - portable::exp(-condition.rate * toSeconds(step.interval.length()))};
    case Script:
        return {executeScript(condition.code, state)};
    default:
        return evaluateSenseCondition(condition);
    }
}

StateMachineRunner::ConditionResult
StateMachineRunner::evaluateSenseCondition(const Condition& condition) {
    const TargetSet* targets = context_.targetLookup.find(condition.target, condition.tag);
    if (!targets)
        return {};
    if (condition.type == Condition::Type::Sees) {
        if (!percepts_)
            percepts_ = agent_.perceive();
        const std::optional<Target> seen = nearestPerceptOf(*percepts_, targets->subjects());
        return seen ? resultForTarget(*seen, true) : ConditionResult();
    }

    const std::optional<Target> nearest = targets->nearestTo(agent_.body().position);
    if (!nearest)
        return {};
    if (condition.type == Condition::Type::Near)
        return resultForTarget(*nearest,
                               agent_.distanceTo(nearest->position) <= condition.distance);
    const std::optional<Target> underfoot = targets->nearestTo(
        glm::dvec3(agent_.body().position) - glm::dvec3(0, 0.49 * agent_.height(), 0));
    return {nearest->containsQuery || (underfoot && underfoot->containsQuery)};
}

/// Finds the nearest sound that is in range of the agent, ignoring the agent's own.
StateMachineRunner::ConditionResult
StateMachineRunner::evaluateHearing(const Condition& condition) const {
    const sim::Step& step = context_.step;
    const bool hearsAnything = condition.target.empty() && condition.tag.empty();
    ConditionResult nearest;
    for (const sim::Stimulus& stimulus : step.influences.stimuli) {
        const double distance = agent_.distanceTo(stimulus.position);
        const bool isOwn =
            stimulus.source == step.object.id && stimulus.agentId == agent_.body().id;
        if (!stimulus.event.empty() || isOwn || distance > stimulus.range ||
            distance >= nearest.measuredValue.value_or(model::maxPropertyValue))
            continue;
        const model::Object& source = step.document.at(stimulus.source);
        const bool isSoundSource = sim::provides(source, sim::InfluenceType::Sound);
        if (hearsAnything ? isSoundSource
                          : source.id == condition.target || source.hasTag(condition.tag))
            nearest = {true, distance, PerceivedObject{stimulus.source, stimulus.position}};
    }
    return nearest;
}

StateMachineRunner::ConditionResult StateMachineRunner::resultForTarget(const Target& target,
                                                                        bool holds) const {
    return {holds, agent_.distanceTo(target.position),
            PerceivedObject{target.owner->id, target.position}};
}

void StateMachineRunner::appendReasons(const std::vector<Condition>& conditions,
                                       const ConditionResults& results) {
    const model::Document& document = context_.step.document;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        const ConditionResult& result = results[i];
        std::string reason = describe(conditions[i], document);
        if (result.perceived && result.measuredValue)
            reason += fmt::format(": {} was {:.2f} m away",
                                  document.at(result.perceived->owner).displayName(),
                                  *result.measuredValue);
        else if (result.perceived)
            reason += ": sent by " + document.at(result.perceived->owner).displayName();
        else if (result.measuredValue)
            reason += conditions[i].type == Condition::Type::Timer
                          ? fmt::format(": {:.2f} s had passed", *result.measuredValue)
                          : fmt::format(": it was {:.3g}", *result.measuredValue);
        reasons_.push_back(std::move(reason));
        if (result.perceived && result.holds)
            instance_.lastPerceived = result.perceived;
    }
}

double StateMachineRunner::secondsIn(int state) const {
    return toSeconds(context_.step.until -
                     (state == agents::Statechart::root ? 0 : instance_.entryTimes[state]));
}

double StateMachineRunner::nextRandom() {
    return context_.random.uniform(
        hashCombine(hashCombine(agent_.body().id, context_.step.index), randomCount_++),
        MachineRandomChannel::Choice);
}

} // namespace ember::ai
