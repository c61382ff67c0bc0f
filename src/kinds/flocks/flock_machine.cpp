#include "kinds/flocks/flock_machine.h"

#include "ai/state_machine_runner.h"

#include <fmt/format.h>

namespace ember::flocks {
namespace {

class BoidAgent : public ai::MachineAgent {
public:
    BoidAgent(const ai::MachineContext& context, const ai::Perception& perception,
              const agents::AgentState& body, const glm::dvec3& facing, AgentActivity& activity)
        : context_(context), perception_(perception), body_(body), facing_(facing),
          activity_(activity) {}

    const agents::AgentState& body() const override { return body_; }
    double height() const override { return 2 * body_.radius; }
    double distanceTo(const glm::dvec3& point) const override {
        return glm::distance(point, glm::dvec3(body_.position));
    }
    ai::Percepts perceive() const override {
        return perception_.perceive({body_.position, facing_}, body_.id);
    }

    /// Every clip is a loop, so one that is to play once is skipped.
    void playClip(const ai::StateMachine::Action& action, int state) override {
        const auto name = std::ranges::find(agentClipNames, action.clip);
        if (name == agentClipNames.end() || state == agents::Statechart::root)
            return;
        stopClips(state);
        activity_.clips.push_back(
            {state, static_cast<AgentClip>(name - agentClipNames.begin()), action.speed});
    }

    void stopClips(int state) override {
        std::erase_if(activity_.clips,
                      [=](const AgentActivity::PlayingClip& each) { return each.state == state; });
    }

    bool isPlaying(const std::string& clip, int state) const override {
        return std::ranges::any_of(activity_.clips, [&](const AgentActivity::PlayingClip& each) {
            return each.state == state &&
                   agentClipNames[static_cast<std::size_t>(each.clip)] == clip;
        });
    }

    bool hasClipEnded(const std::function<bool(int state)>& isIncluded) const override {
        return std::ranges::any_of(activity_.clips, isIncluded, &AgentActivity::PlayingClip::state);
    }

    void fireEmitter(const ai::StateMachine::Action& action,
                     std::vector<sim::Event>& raised) override {
        const std::uint64_t source = hashCombine(context_.random.key(), body_.id);
        if (const model::Object* emitter = context_.step.document.findReferenced(action.emitter))
            raised.push_back({emitter,
                              context_.step.until,
                              hashCombine(hashCombine(source, context_.step.index), raised.size()),
                              action.count,
                              {body_.position, body_.velocity},
                              glm::vec3(1),
                              source});
    }

    std::vector<sim::Stimulus>& stimuli() override { return activity_.stimuli; }

private:
    const ai::MachineContext& context_;
    const ai::Perception& perception_;
    const agents::AgentState& body_;
    glm::dvec3 facing_;
    AgentActivity& activity_;
};

} // namespace

ai::SceneReferences machineReferencesOf(const model::Document& document, const Flock& flock) {
    ai::SceneReferences references;
    if (const model::Object* machine = document.findReferenced(flock.machine))
        references.add(machine->stored<ai::StateMachine>());
    return references;
}

FlockMachine::FlockMachine(const sim::Step& step, const Flock& flock,
                           const model::Object& machineObject)
    : machine_(machineObject.settingsAt<ai::StateMachine>(step.until)), compiled_(machine_),
      references_(machineReferencesOf(step.document, flock)), targetLookup_(step, references_),
      random_(agentRandomOf(step.document, step.object).key(), "machine"),
      perception_(step, flock.senses, references_.sightTargetObjects(step.document)),
      context_{step,
               machine_,
               compiled_,
               references_,
               targetLookup_,
               random_,
               std::max<std::int64_t>(flock.count, 1)} {}

void FlockMachine::update(const agents::AgentState& body, const glm::dvec3& facing,
                          AgentActivity& activity, std::vector<sim::Event>& raised) const {
    activity.stimuli.clear();
    BoidAgent agent(context_, perception_, body, facing, activity);
    ai::StateMachineRunner(context_, agent, activity.machine, {}, raised).update();
}

void FlockMachine::addNotes(const AgentActivity& activity, sim::DebugOverlay& overlay) const {
    if (!activity.machine.history)
        return;
    overlay.notes.push_back(
        fmt::format("State: {}", fmt::join(activity.machine.history->states, " ▸ ")));
    for (std::size_t i = 0; i < activity.machine.variables.size(); ++i)
        overlay.notes.push_back(
            fmt::format("{}: {:.2f}", machine_.variables[i].name, activity.machine.variables[i]));
}

} // namespace ember::flocks
