#include "kinds/characters/characters.h"

#include "core/random.h"
#include "kinds/characters/scripting.h"
#include "model/property_table.h"

namespace ember {
namespace {

constexpr std::size_t mostSentAStep = 64;

struct SceneScript {
    std::string code;
    bool running = true;
    std::int64_t seed = 0;
};

Mentions mentionsIn(const Object& object) {
    Mentions mentions;
    mentions.addScript(object.stored<SceneScript>().code);
    return mentions;
}

glm::dvec3 vectorIn(const ScriptValues& arguments) {
    return glm::clamp(
        glm::dvec3(numberIn(arguments, 0), numberIn(arguments, 1), numberIn(arguments, 2)),
        -largestNumber, largestNumber);
}

class ScriptState : public State {
public:
    std::unique_ptr<State> clone() const override { return std::make_unique<ScriptState>(*this); }

    std::size_t bytes() const override {
        std::size_t total = sizeof *this;
        for (const auto& [name, value] : memory_) {
            const auto* text = std::get_if<std::string>(&value);
            total += 3 * sizeof value + name.size() + (text ? text->size() : 0);
        }
        return total;
    }

    void advance(const Step& step) override {
        calls_.clear();
        const auto script = step.object.settingsAt<SceneScript>(step.whole.end);
        if (fault_ || !script.running || (step.whole.end < 0 && !step.document.loop()))
            return;
        if (step.until == step.whole.end) {
            run(step, script);
            return;
        }

        // Between steps, run the next step on a copy and interpolate towards its result.
        std::vector<Event> unheard;
        ScriptState next = *this;
        next.run({step.document, step.object, step.index, step.whole, step.whole.end,
                  step.surroundings, step.crowds, unheard},
                 script);
        shift_ = Performance{step.whole, {shift_}, {next.shift_}}.shiftAt(step.until);
    }

    Stance stance(const Document& /*document*/, const Object& /*object*/, Ticks /*time*/,
                  const DocumentPtr& /*reached*/) const override {
        return {shift_, cues_};
    }

    void addCalls(std::vector<Call>& calls) const override {
        calls.insert(calls.end(), calls_.begin(), calls_.end());
    }

    void present(const Moment& /*moment*/, FrameObject& shown) const override {
        if (fault_)
            shown.warnings.push_back("was stopped: " + fault_->error.describe());
    }

    std::optional<ScriptFault> scriptFault() const override { return fault_; }

private:
    void run(const Step& step, const SceneScript& settings) {
        const Mentions mentions = mentionsIn(step.object);
        const Lookout lookout(step, mentions);
        const Pose anchor = anchorPose(step.document, step.object, step.until);
        const Target self{{0, anchor.position() + shift_.move}, &step.object};
        const auto heard = [&](const std::string& event) {
            const std::vector<Call>& calls = step.surroundings.calls;
            return mentions.heardEvents.contains(event) &&
                   std::any_of(calls.begin(), calls.end(), [&](const Call& call) {
                       return call.event == event && carriesTo(call, self.position, self);
                   });
        };
        const auto send = [&](const std::string& event) {
            if (calls_.size() >= mostSentAStep || !mentions.sentEvents.contains(event))
                throw ScriptMisuse{"a script can send at most 64 events a step, and each name must "
                                   "be written out in quotes"};
            calls_.push_back({step.object.id, 0, self.position, largestNumber, event});
            cues_.emplace(event, step.until);
        };
        std::vector<Event> raised;
        const KeyedRandom random(step.document.settings().seed, step.object.id, settings.seed);
        const ScriptHost host{step, lookout, self, random.bits(step.index, 0), heard, send, raised};

        ScriptRun script = host.run();
        script.memory = &memory_;
        const auto offer = [&](const char* name,
                               const std::function<void(const glm::dvec3&)>& act) {
            script.functions[name] = [act](const ScriptValues& arguments) {
                act(vectorIn(arguments));
                return ScriptValues();
            };
        };
        offer("place", [&](const glm::dvec3& to) { shift_.move = to - anchor.position(); });
        offer("move", [this](const glm::dvec3& by) { shift_.move += by; });
        offer("turn", [this](const glm::dvec3& by) {
            shift_.turn = glm::normalize(fromEulerDegrees(by) * shift_.turn);
        });
        offer("resize", [this](const glm::dvec3& to) { shift_.scale = to; });
        if (const std::optional<ScriptError> error = runScript(settings.code, script).error)
            fault_ = {settings.code, *error};
        step.raised.insert(step.raised.end(), raised.begin(), raised.end());
    }

    Shift shift_;
    Cues cues_;
    ScriptMemory memory_;
    std::vector<Call> calls_;
    std::optional<ScriptFault> fault_;
};

class ScriptBehaviour : public Behaviour, public PoseSimulator {
public:
    std::unique_ptr<State> start() const override { return std::make_unique<ScriptState>(); }

    std::vector<ObjectId> watches(const Document& document, const Object& object) const override {
        return mentionsIn(object).objectsIn(document);
    }

    std::vector<std::string> sentEvents(const Document& /*document*/,
                                        const Object& object) const override {
        return literalsIn(object.stored<SceneScript>().code, "send");
    }
};

Properties sceneScriptProperties() {
    using namespace table;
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

constexpr const char* startingCode = "-- It moves itself and its children.\n"
                                     "place(2 * math.cos(time), 1,\n"
                                     "      2 * math.sin(time))\n"
                                     "turn(0, 90 * dt, 0)\n";

} // namespace

const Kind& scriptKind() {
    static const Kind kind =
        makeKind<SceneScript>(
            "script",
            "A Lua script that can move itself and its children, fire emitters and send events.",
            sceneScriptProperties())
            .doing<ScriptBehaviour>()
            .withRoles({ObjectRole::EventSender})
            .offering({{"Script", "script", SceneScript{startingCode}}}, "Characters");
    return kind;
}

} // namespace ember
