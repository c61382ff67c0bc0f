#include "ai/state_machine_runner.h"

#include "ai/script_host.h"
#include "core/text.h"

#include <algorithm>

namespace ember::ai {
namespace {

constexpr std::size_t maxAgentStimuliPerStep = 64;

/// The Lua instruction budget of one script, divided among the members of a crowd.
constexpr std::int64_t crowdInstructionBudget = 4'000'000;
constexpr int minAgentInstructionBudget = 2000;

bool isSameMovement(const StateMachine::Action& a, const StateMachine::Action& b) {
    return std::tie(a.type, a.steering, a.target, a.tag, a.path, a.moveSpeed) ==
           std::tie(b.type, b.steering, b.target, b.tag, b.path, b.moveSpeed);
}

} // namespace

void StateMachineRunner::execute(const std::vector<Action>& actions, int state, bool isUpdate) {
    for (const Action& action : actions) {
        const bool waitsForEvent = isUpdate && !action.onEvent.empty();
        if (instance_.haltReason.empty() && (!waitsForEvent || events_.contains(action.onEvent)))
            execute(action, state, isUpdate && !waitsForEvent);
    }
}

/// Exit actions belong to the parent state, so a movement lasts until the parent exits. A clip
/// started on exit plays through once.
void StateMachineRunner::exitState(int state) {
    agent_.stopClips(state);
    std::erase_if(instance_.moveTasks, [=](const MoveTask& task) { return task.state == state; });
    instance_.plannedFactHashes.erase(state);
    for (const Action& action : machine_.states[state].exit) {
        if (action.type == Action::Type::PlayClip)
            agent_.playClip(action, agents::Statechart::root);
        else
            execute(action, compiled_.chart().parentOf(state), false);
    }
}

/// A continuous action runs at every step, so it does not restart its clip or movement, and `Add`
/// treats its value as a rate per second.
void StateMachineRunner::execute(const Action& action, int state, bool isContinuous) {
    const std::optional<std::size_t> variable = compiled_.findVariable(action.variable);
    switch (action.type) {
        using enum Action::Type;
    case PlayClip:
        if (!isContinuous || !agent_.isPlaying(action.clip, state))
            agent_.playClip(action, state);
        return;
    case Fire:
        return agent_.fireEmitter(action, raised_);
    case Send:
        return sendEvent(action);
    case Set:
    case Add:
        if (variable)
            setVariable(*variable,
                        action.type == Set
                            ? action.value
                            : instance_.variables[*variable] +
                                  action.value * (isContinuous
                                                      ? toSeconds(context_.step.interval.length())
                                                      : 1));
        return;
    case Script:
        executeScript(action.code, state);
        return;
    default:
        break;
    }

    std::vector<MoveTask>& moveTasks = instance_.moveTasks;
    const auto existing = std::find_if(moveTasks.begin(), moveTasks.end(),
                                       [&](const MoveTask& task) { return task.state == state; });
    if (existing == moveTasks.end())
        moveTasks.push_back({action, state});
    else if (!isContinuous || !isSameMovement(existing->action, action))
        *existing = {action, state};
}

void StateMachineRunner::sendEvent(const Action& action) {
    sim::Stimulus stimulus{context_.step.object.id, agent_.body().id, agent_.body().position,
                           action.eventRange, action.event};
    agent_.onEventSent(action.event, raised_);
    if (!action.target.empty() || !action.tag.empty()) {
        const std::optional<Target> nearest =
            findActionTarget(action, instance_, agent_.body().position, context_.targetLookup,
                             context_.step.document);
        if (!nearest || agent_.distanceTo(nearest->position) > action.eventRange)
            return;
        stimulus.recipient = nearest->identity();
    }
    if (agent_.stimuli().size() < maxAgentStimuliPerStep)
        agent_.stimuli().push_back(std::move(stimulus));
}

void StateMachineRunner::setVariable(std::size_t index, double value) {
    const StateMachine::Variable& variable = machine_.variables[index];
    if (!std::isnan(value))
        instance_.variables[index] =
            std::clamp(value, variable.minimum, std::max(variable.minimum, variable.maximum));
}

/// Scripts find the machine's variables in `vars`, beside their own. Returns whether the script's
/// result is truthy. An error halts the machine.
bool StateMachineRunner::executeScript(const std::string& code, int state) {
    if (!instance_.haltReason.empty())
        return false;
    const ScriptHost host{
        context_.step,
        context_.targetLookup,
        selfAsTarget(),
        context_.random.bits(
            hashCombine(hashCombine(agent_.body().id, context_.step.index), randomCount_++),
            MachineRandomChannel::Script),
        [this](const std::string& event) { return !hasTransitioned_ && events_.contains(event); },
        [this](const std::string& event) { sendEvent({.event = event}); },
        raised_};
    scripting::ScriptEnvironment environment = host.makeEnvironment();
    environment.variables = &instance_.scriptVariables;
    environment.instructionBudget =
        std::clamp(static_cast<int>(crowdInstructionBudget / context_.agentCount),
                   minAgentInstructionBudget, environment.instructionBudget);
    environment.numbers.insert(
        {{"timer", secondsIn(state)}, {"agent", static_cast<double>(agent_.body().id)}});
    environment.functions["sees"] = [&](const scripting::ScriptValues& arguments) {
        const std::string& name = scripting::stringArgument(arguments, 0);
        host.findNearest(name);
        return scripting::ScriptValues{
            evaluateSenseCondition({.type = Condition::Type::Sees, .target = name, .tag = name})
                .holds};
    };
    environment.functions["state"] = [this](const scripting::ScriptValues&) {
        return scripting::ScriptValues{innermostState() == agents::Statechart::root
                                           ? std::string()
                                           : machine_.states[innermostState()].name};
    };

    const std::vector<double> before = variables();
    for (std::size_t i = 0; i < before.size(); ++i)
        instance_.scriptVariables[machine_.variables[i].name] = before[i];
    const scripting::ScriptResult result = scripting::runScript(code, environment);
    if (result.error) {
        instance_.scriptFailure = {code, *result.error};
        instance_.haltReason =
            "a script" +
            (state == agents::Statechart::root ? ""
                                               : " in " + inQuotes(machine_.states[state].name)) +
            " failed: " + result.error->describe();
        return false;
    }
    for (std::size_t i = 0; i < before.size(); ++i) {
        const double* after =
            std::get_if<double>(&instance_.scriptVariables[machine_.variables[i].name]);
        if (after && *after != before[i])
            setVariable(i, *after - (before[i] - instance_.variables[i]));
    }
    return result.isTruthy();
}

} // namespace ember::ai
