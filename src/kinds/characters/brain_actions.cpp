#include "kinds/characters/brain.h"

#include "core/text.h"
#include "kinds/characters/scripting.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t mostCallsAStep = 64;

/// The Lua instruction budget of one script, divided among the members of a crowd.
constexpr std::int64_t crowdInstructions = 4'000'000;
constexpr int fewestInstructions = 2000;

bool isSameErrand(const Machine::Action& a, const Machine::Action& b) {
    return std::tie(a.type, a.steering, a.target, a.tag, a.path, a.pace) ==
           std::tie(b.type, b.steering, b.target, b.tag, b.path, b.pace);
}

} // namespace

void Brain::perform(const std::vector<Action>& actions, int state, bool isUpdate) {
    for (const Action& action : actions) {
        const bool waitsForEvent = isUpdate && !action.on.empty();
        if (thoughts_.halt.empty() && (!waitsForEvent || events_.contains(action.on)))
            perform(action, state, isUpdate && !waitsForEvent);
    }
}

/// Exit actions belong to the parent state, so a movement lasts until the parent exits. A clip
/// started on exit plays through once.
void Brain::leave(int state) {
    actor_.playhead.end(state);
    std::erase_if(actor_.errands, [=](const Errand& errand) { return errand.state == state; });
    thoughts_.plannedFor.erase(state);
    for (const Action& action : machine_.states[state].exit) {
        if (action.type == Action::Type::PlayClip)
            play(action, Statechart::top, true);
        else
            perform(action, wiring_.chart().parentOf(state), false);
    }
}

void Brain::play(const Action& action, int state, bool isParting) {
    const Repertoire::Entry* entry = troupe_.physique.repertoire->find(action.clip);
    const double once =
        std::max(entry ? entry->clip->duration / std::max(action.speed, 1e-3) : 0, 1e-6);
    actor_.playhead.begin({.clip = action.clip,
                           .length = isParting ? once : 0,
                           .loop = action.loop,
                           .speed = action.speed,
                           .fade = action.fade,
                           .mask = action.mask,
                           .root = Play::Root::Travels},
                          state);
}

/// A continuous action runs at every step, so it does not restart its clip or movement, and `Add`
/// treats its value as a rate per second.
void Brain::perform(const Action& action, int state, bool goesOn) {
    const std::optional<std::size_t> variable = wiring_.variable(action.variable);
    switch (action.type) {
        using enum Action::Type;
    case PlayClip: {
        const auto isPlaying = [&](const Playhead::Layer& layer) {
            return layer.state == state && layer.play.clip == action.clip;
        };
        const Playhead& playhead = actor_.playhead;
        if (!goesOn || std::none_of(playhead.acted.begin(), playhead.acted.end(), isPlaying))
            play(action, state, false);
        return;
    }
    case Fire:
        return troupe_.fire({{}, action.emitter, action.count}, action.joint, actor_, raised_);
    case Send:
        return send(action);
    case Set:
    case Add:
        if (variable)
            setVariable(*variable,
                        action.type == Set
                            ? action.value
                            : thoughts_.variables[*variable] +
                                  action.value *
                                      (goesOn ? toSeconds(troupe_.step.whole.length()) : 1));
        return;
    case Script:
        run(action.code, state);
        return;
    default:
        break;
    }

    std::vector<Errand>& errands = actor_.errands;
    const auto own = std::find_if(errands.begin(), errands.end(),
                                  [&](const Errand& errand) { return errand.state == state; });
    if (own == errands.end())
        errands.push_back({action, state});
    else if (!goesOn || !isSameErrand(own->action, action))
        *own = {action, state};
}

void Brain::send(const Action& action) {
    Call call{troupe_.step.object.id, actor_.body.id, actor_.body.position, action.reach,
              action.event};
    troupe_.announce({0, action.event}, actor_, raised_);
    if (!action.target.empty() || !action.tag.empty()) {
        const std::optional<Target> nearest = troupe_.aimOf(action, actor_);
        if (!nearest || troupe_.gapBetween(actor_, nearest->position) > action.reach)
            return;
        call.only = nearest->identity();
    }
    if (actor_.calls.size() < mostCallsAStep)
        actor_.calls.push_back(std::move(call));
}

void Brain::setVariable(std::size_t index, double value) {
    const Machine::Variable& variable = machine_.variables[index];
    if (!std::isnan(value))
        thoughts_.variables[index] =
            std::clamp(value, variable.least, std::max(variable.least, variable.most));
}

/// Scripts find the machine's variables in `vars`, beside their own. Returns whether the script's
/// result is truthy. An error halts the machine.
bool Brain::run(const std::string& code, int state) {
    if (!thoughts_.halt.empty())
        return false;
    const ScriptHost host{
        troupe_.step,
        troupe_.lookout,
        troupe_.asTarget(actor_),
        troupe_.whims.bits(combine(combine(actor_.body.id, troupe_.step.index), draws_++),
                           Whim::Script),
        [this](const std::string& event) { return !hasChanged_ && events_.contains(event); },
        [this](const std::string& event) { send({.event = event}); },
        raised_};
    ScriptRun script = host.run();
    script.memory = &thoughts_.memory;
    script.instructions = std::clamp(static_cast<int>(crowdInstructions / troupe_.character.count),
                                     fewestInstructions, script.instructions);
    script.numbers.insert(
        {{"timer", secondsIn(state)}, {"agent", static_cast<double>(actor_.body.id)}});
    script.functions["sees"] = [&](const ScriptValues& arguments) {
        const std::string& name = textIn(arguments, 0);
        host.nearest(name);
        return ScriptValues{
            judgeSenses({.type = Condition::Type::Sees, .target = name, .tag = name}).holds};
    };
    script.functions["state"] = [this](const ScriptValues&) {
        return ScriptValues{innermost() == Statechart::top ? std::string()
                                                           : machine_.states[innermost()].name};
    };

    const std::vector<double> before = variables();
    for (std::size_t i = 0; i < before.size(); ++i)
        thoughts_.memory[machine_.variables[i].name] = before[i];
    const ScriptOutcome outcome = runScript(code, script);
    if (outcome.error) {
        thoughts_.fault = {code, *outcome.error};
        thoughts_.halt =
            "a script" +
            (state == Statechart::top ? "" : " in " + inQuotes(machine_.states[state].name)) +
            " failed: " + outcome.error->describe();
        return false;
    }
    for (std::size_t i = 0; i < before.size(); ++i) {
        const double* after = std::get_if<double>(&thoughts_.memory[machine_.variables[i].name]);
        if (after && *after != before[i])
            setVariable(i, *after - (before[i] - thoughts_.variables[i]));
    }
    return outcome.isTrue();
}

} // namespace ember
