#include "kinds/characters/characters.h"

#include "ai/script_host.h"
#include "core/random.h"
#include "model/property_table.h"

namespace ember::characters {
namespace {

constexpr std::size_t maxScriptEventsPerStep = 64;

struct SceneScript {
    std::string code;
    bool running = true;
    std::int64_t seed = 0;
};

ai::SceneReferences scriptReferencesOf(const model::Object& object) {
    ai::SceneReferences references;
    references.addScript(object.stored<SceneScript>().code);
    return references;
}

glm::dvec3 vectorArgument(const scripting::ScriptValues& arguments) {
    return glm::clamp(glm::dvec3(scripting::numberArgument(arguments, 0),
                                 scripting::numberArgument(arguments, 1),
                                 scripting::numberArgument(arguments, 2)),
                      -model::maxPropertyValue, model::maxPropertyValue);
}

class ScriptState : public sim::State {
public:
    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<ScriptState>(*this);
    }

    std::size_t bytes() const override {
        std::size_t total = sizeof *this;
        for (const auto& [name, value] : variables_) {
            const auto* text = std::get_if<std::string>(&value);
            total += 3 * sizeof value + name.size() + (text ? text->size() : 0);
        }
        return total;
    }

    void advance(const sim::Step& step) override {
        stimuli_.clear();
        const auto script = step.object.settingsAt<SceneScript>(step.interval.end);
        if (fault_ || !script.running || (step.interval.end < 0 && !step.document.loop()))
            return;
        if (step.until == step.interval.end) {
            run(step, script);
            return;
        }

        // Between steps, run the next step on a copy and interpolate towards its result.
        std::vector<sim::Event> discarded;
        ScriptState next = *this;
        next.run({step.document, step.object, step.compiled, step.index, step.interval,
                  step.interval.end, step.influences, step.crowds, discarded},
                 script);
        delta_ = sim::SimulatedPose{step.interval, {delta_}, {next.delta_}}.deltaAt(step.until);
    }

    sim::PoseOverride poseOverride(const model::Document& /*document*/,
                                   const model::Object& /*object*/, Ticks /*time*/,
                                   const model::DocumentPtr& /*ikGoalDocument*/) const override {
        return {delta_, firstEventTimes_};
    }

    void addStimuli(std::vector<sim::Stimulus>& stimuli) const override {
        stimuli.insert(stimuli.end(), stimuli_.begin(), stimuli_.end());
    }

    void present(const sim::StateContext& /*context*/,
                 sim::FrameObject& frameObject) const override {
        if (fault_)
            frameObject.warnings.push_back("was stopped: " + fault_->error.describe());
    }

    std::optional<sim::ScriptFailure> scriptFailure() const override { return fault_; }

private:
    void run(const sim::Step& step, const SceneScript& settings) {
        const ai::SceneReferences references = scriptReferencesOf(step.object);
        const ai::TargetLookup targetLookup(step, references);
        const sim::Pose anchor = sim::basePose(step.document, step.object, step.until);
        const ai::Target self{{0, anchor.position() + delta_.translation}, &step.object};
        const auto heard = [&](const std::string& event) {
            const std::vector<sim::Stimulus>& stimuli = step.influences.stimuli;
            return references.heardEvents.contains(event) &&
                   std::any_of(stimuli.begin(), stimuli.end(), [&](const sim::Stimulus& stimulus) {
                       return stimulus.event == event &&
                              ai::reachesListener(stimulus, self.position, self);
                   });
        };
        const auto send = [&](const std::string& event) {
            if (stimuli_.size() >= maxScriptEventsPerStep || !references.sentEvents.contains(event))
                throw scripting::ScriptArgumentError{
                    "a script can send at most 64 events a step, and each name must "
                    "be written out in quotes"};
            stimuli_.push_back({step.object.id, 0, self.position, model::maxPropertyValue, event});
            firstEventTimes_.emplace(event, step.until);
        };
        std::vector<sim::Event> raised;
        const KeyedRandom random(step.document.seed(), step.object.id, settings.seed);
        const ai::ScriptHost host{step,  targetLookup, self,  random.bits(step.index, 0),
                                  heard, send,         raised};

        scripting::ScriptEnvironment environment = host.makeEnvironment();
        environment.variables = &variables_;
        const auto bindVectorFunction = [&](const char* name,
                                            const std::function<void(const glm::dvec3&)>& action) {
            environment.functions[name] = [action](const scripting::ScriptValues& arguments) {
                action(vectorArgument(arguments));
                return scripting::ScriptValues();
            };
        };
        bindVectorFunction(
            "place", [&](const glm::dvec3& to) { delta_.translation = to - anchor.position(); });
        bindVectorFunction("move", [this](const glm::dvec3& by) { delta_.translation += by; });
        bindVectorFunction("turn", [this](const glm::dvec3& by) {
            delta_.rotation = glm::normalize(geometry::fromEulerDegrees(by) * delta_.rotation);
        });
        bindVectorFunction("resize", [this](const glm::dvec3& to) { delta_.scale = to; });
        if (const std::optional<scripting::ScriptError> error =
                scripting::runScript(settings.code, environment).error)
            fault_ = {settings.code, *error};
        step.raisedEvents.insert(step.raisedEvents.end(), raised.begin(), raised.end());
    }

    sim::PoseDelta delta_;
    sim::FirstEventTimes firstEventTimes_;
    scripting::ScriptVariables variables_;
    std::vector<sim::Stimulus> stimuli_;
    std::optional<sim::ScriptFailure> fault_;
};

class ScriptBehaviour : public sim::PoseSimulator {
public:
    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<ScriptState>();
    }

    std::vector<model::ObjectId> watchedObjects(const model::Document& document,
                                                const model::Object& object) const override {
        return scriptReferencesOf(object).referencedObjects(document);
    }

    std::vector<std::string> sendableEventNames(const model::Document& /*document*/,
                                                const model::Object& object) const override {
        return scripting::findStringLiterals(object.stored<SceneScript>().code, "send");
    }
};

model::Properties sceneScriptProperties() {
    using namespace model::table;
    return properties<SceneScript>({
        code("code", &SceneScript::code)
            .section("Script")
            .help("Lua code that runs at every step. Values stored in `vars` are kept for the next "
                  "step."),
        flag("running", &SceneScript::running)
            .keyable()
            .keywords("enabled, active")
            .help("Whether the script runs. Key it to pause and resume the script."),
        seed("seed", &SceneScript::seed)
            .keywords("random")
            .help("Change the seed for different numbers from `math.random`."),
    });
}

constexpr const char* defaultScriptCode = "-- It moves itself and its children.\n"
                                          "place(2 * math.cos(time), 1,\n"
                                          "      2 * math.sin(time))\n"
                                          "turn(0, 90 * dt, 0)\n";

} // namespace

const model::Kind& scriptKind() {
    static const model::Kind kind =
        model::makeKind<SceneScript>(
            "script",
            "A Lua script that can move itself and its children, fire emitters and send events.",
            sceneScriptProperties())
            .withBehaviour<ScriptBehaviour>()
            .withRoles({model::ObjectRole::EventSender})
            .withTemplates({{"Script", "script", SceneScript{defaultScriptCode}}}, "Characters");
    return kind;
}

} // namespace ember::characters
