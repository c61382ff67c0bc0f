#include "sim/driver_function.h"

#include "algo/scripting/script_names.h"
#include "core/hash.h"
#include "core/memoize.h"
#include "core/platform.h"
#include "core/text.h"
#include "model/parameters.h"

#include <algorithm>
#include <cmath>

namespace ember::sim {
namespace {

constexpr int maxDriverInstructions = 20'000;

/// Far beyond any property's range, and small enough to square.
constexpr double maxDrivenValue = 1e12;

bool isTrigger(const PropertyInput& input) {
    return input.propertyPath.root().isMap &&
           input.propertyPath.property().type == model::ValueType::Bool;
}

/// Before the first firing it is as large as a property can be, so that a decay has ended.
double secondsSinceFiring(const PropertyInput& trigger, Ticks time) {
    double seconds = model::maxPropertyValue;
    for (const model::Parameter& parameter : model::parametersOf(*trigger.object)) {
        if (model::valuePathOf(*trigger.object, parameter).path() != trigger.propertyPath.path())
            continue;
        for (const Ticks fired : model::firingTimesOf(*trigger.object, parameter))
            seconds = fired <= time ? toSeconds(time - fired) : seconds;
    }
    return seconds;
}

template <class Input>
const Input& inputNamed(const std::map<std::string, Input>& inputs,
                        const scripting::ScriptValues& arguments, std::size_t index) {
    const std::string& name = scripting::stringArgument(arguments, index);
    const auto found = inputs.find(name);
    if (found == inputs.end())
        throw scripting::ScriptArgumentError{"write " + inQuotes(name) +
                                             " in the call itself, as one quoted string"};
    return found->second;
}

/// remap(x, fromLow, fromHigh, toLow, toHigh [, clamps])
double remapArguments(const scripting::ScriptValues& arguments) {
    const auto number = [&](std::size_t index) {
        return scripting::numberArgument(arguments, index);
    };
    if (number(1) == number(2))
        throw scripting::ScriptArgumentError{"the two ends of the input range must differ"};
    const double fraction = (number(0) - number(1)) / (number(2) - number(1));
    const bool clamps = arguments.size() > 5 && arguments[5] == scripting::ScriptValue(true);
    return std::lerp(number(3), number(4), clamps ? std::clamp(fraction, 0.0, 1.0) : fraction);
}

} // namespace

glm::dvec4 PropertyInput::valueAt(Ticks time) const {
    if (isTrigger(*this))
        return glm::dvec4(secondsSinceFiring(*this, time));

    const model::Value value = object->evaluatedValueAt(propertyPath, time);
    const model::ValueType type =
        propertyPath.component() ? model::ValueType::Number : propertyPath.property().type;
    if (type == model::ValueType::Range) {
        const auto& range = value.as<model::Range>();
        return {range.min, range.max, range.lerp(0.5), range.lerp(0.5)};
    }
    if (type == model::ValueType::Vector)
        return {value.as<glm::dvec3>(), 0};
    const glm::dvec4 key = propertyPath.toKey(value);
    return type == model::ValueType::Rgba || type == model::ValueType::Quaternion
               ? key
               : glm::dvec4(key.x);
}

std::vector<const model::Track*> PropertyInput::tracks() const {
    std::vector<const model::Track*> found;
    for (const auto& [path, channel] : object->channels()) {
        if (channel.propertyPath.overlaps(propertyPath))
            found.push_back(channel.track.get());
    }
    return found;
}

Ticks PropertyInput::firstDifference(const PropertyInput& other) const {
    if (&propertyPath.root() != &other.propertyPath.root() ||
        propertyPath.path() != other.propertyPath.path())
        return distantPast;
    return model::firstDifference(*object, *other.object, propertyPath);
}

audio::EnvelopeSettings readAudioArguments(const scripting::ScriptValues& arguments) {
    audio::EnvelopeSettings settings{
        {scripting::numberArgument(arguments, 0), scripting::numberArgument(arguments, 1)}};
    if (arguments.size() > 2)
        settings.attack = scripting::numberArgument(arguments, 2);
    if (arguments.size() > 3)
        settings.release = scripting::numberArgument(arguments, 3);
    if (settings.band.low < 0 || settings.band.high <= settings.band.low)
        throw scripting::ScriptArgumentError{
            "the band must rise from its low to its high frequency"};
    return settings;
}

/// The functions that an expression calls at one time. Each input is evaluated at most once.
class DriverFunction::Evaluation {
public:
    Evaluation(const DriverFunction& driver, Ticks time)
        : driver_(driver), inputs_(driver.inputs_), time_(time) {
        using Arguments = const scripting::ScriptValues&;
        const auto add = [this](const char* name, auto function) {
            environment_.functions[name] = [function](Arguments arguments) {
                return scripting::ScriptValues{function(arguments)};
            };
        };
        add("prop", [this](Arguments arguments) {
            return read(inputNamed(inputs_.properties, arguments, 0));
        });
        add("param", [this](Arguments arguments) {
            return read(inputNamed(inputs_.parameters, arguments, 0));
        });
        add("travelled", [this](Arguments arguments) {
            return motionOf(*inputNamed(inputs_.trajectories, arguments, 0), true).x;
        });
        add("distance", [this](Arguments arguments) {
            return glm::distance(motionOf(*inputNamed(inputs_.trajectories, arguments, 0), false),
                                 motionOf(*inputNamed(inputs_.trajectories, arguments, 1), false));
        });
        add("audio",
            [this](Arguments arguments) { return loudness(readAudioArguments(arguments)); });
        add("remap", remapArguments);
        environment_.instructionBudget = maxDriverInstructions;
    }

    scripting::ScriptResult run(int component, double value) {
        component_ = component;
        environment_.numbers = {
            {"component", component}, {"time", toSeconds(time_)}, {"value", value}};
        environment_.seed = hashCombine(
            hashCombine(Hasher().text(driver_.undriven_.object->id).result(), time_), component);
        return scripting::runScript(driver_.code_, environment_);
    }

    bool defines(const std::string& name) {
        environment_.numbers = {{"component", 0}, {"time", 0}, {"value", 0}};
        return environment_.numbers.contains(name) || environment_.functions.contains(name) ||
               scripting::runScript(name + " ~= nil", environment_).isTruthy();
    }

private:
    double read(const PropertyInput& input) {
        const auto [entry, isNew] = values_.try_emplace(&input);
        if (isNew)
            entry->second = input.valueAt(time_);

        // Only another range reads a range's limits.
        const auto isRange = [](const PropertyInput& each) {
            return each.propertyPath.property().type == model::ValueType::Range;
        };
        return entry->second[isRange(input) && !isRange(driver_.undriven_) ? 2 : component_];
    }

    /// The position, or the distance travelled in each component.
    glm::dvec3 motionOf(const Trajectory& trajectory, bool isDistance) {
        const auto [entry, isNew] = motions_.try_emplace({&trajectory, isDistance});
        if (isNew)
            entry->second = isDistance ? glm::dvec3(trajectory.distanceAt(time_))
                                       : trajectory.positionAt(time_);
        return entry->second;
    }

    double loudness(const audio::EnvelopeSettings& settings) const {
        const std::vector<audio::EnvelopeSettings>& bands = inputs_.audio.bands;
        const std::size_t index = std::ranges::find(bands, settings) - bands.begin();
        if (index == bands.size())
            throw scripting::ScriptArgumentError{"write its arguments as plain numbers"};
        return inputs_.audio.sound ? driver_.envelopes_[index]->levelAt(time_ - inputs_.audio.start)
                                   : 0;
    }

    const DriverFunction& driver_;
    const DriverInputs& inputs_;
    Ticks time_;
    int component_ = 0;
    scripting::ScriptEnvironment environment_;
    std::map<const PropertyInput*, glm::dvec4> values_;
    std::map<std::pair<const Trajectory*, bool>, glm::dvec3> motions_;
};

DriverFunction::DriverFunction(std::string code, PropertyInput undriven, DriverInputs inputs)
    : code_(std::move(code)), undriven_(std::move(undriven)), inputs_(std::move(inputs)) {
    constexpr std::size_t cachedEnvelopes = 32;
    const audio::SoundPtr& sound = inputs_.audio.sound;
    for (std::size_t i = 0; !isGameRuntime && sound && i < inputs_.audio.bands.size(); ++i) {
        const audio::EnvelopeSettings& band = inputs_.audio.bands[i];
        envelopes_.push_back(memoize<audio::BandEnvelope, cachedEnvelopes>(
            std::pair(sound, band), [&] { return audio::BandEnvelope(*sound, band); }));
    }
}

bool DriverFunction::varies() const {
    const auto isAnimated = [](const auto& entry) {
        return !entry.second.tracks().empty() || isTrigger(entry.second);
    };
    return scripting::usesName(code_, "time") || scripting::usesName(code_, "random") ||
           !undriven_.tracks().empty() || !inputs_.trajectories.empty() ||
           !inputs_.audio.bands.empty() || std::ranges::any_of(inputs_.properties, isAnimated) ||
           std::ranges::any_of(inputs_.parameters, isAnimated);
}

std::optional<std::string> DriverFunction::findUnknownName() const {
    Evaluation evaluation(*this, 0);
    for (const std::string& name : scripting::findGlobalNames(code_)) {
        if (!evaluation.defines(name))
            return name;
    }
    return std::nullopt;
}

Ticks DriverFunction::firstDifference(const model::TrackFunction& other) const {
    const auto* driver = dynamic_cast<const DriverFunction*>(&other);
    if (!driver || code_ != driver->code_ || inputs_.audio != driver->inputs_.audio ||
        inputs_.loop || driver->inputs_.loop)
        return distantPast;

    // With the same code, the two have inputs of the same names.
    Ticks first = undriven_.firstDifference(driver->undriven_);
    for (const auto& [name, input] : inputs_.properties)
        first = std::min(first, input.firstDifference(driver->inputs_.properties.at(name)));
    for (const auto& [name, input] : inputs_.parameters)
        first = std::min(first, input.firstDifference(driver->inputs_.parameters.at(name)));
    for (const auto& [name, trajectory] : inputs_.trajectories)
        first =
            std::min(first, trajectory->firstDifference(*driver->inputs_.trajectories.at(name)));
    return first;
}

DriverFunction::Outcome DriverFunction::evaluate(Ticks time) const {
    time = inputs_.loop ? inputs_.loop->wrap(time) : time;
    const model::PropertyPath& channel = undriven_.propertyPath;
    const model::ValueType type =
        channel.component() ? model::ValueType::Number : channel.property().type;
    const int count =
        type == model::ValueType::Rgba || type == model::ValueType::Quaternion ? 4 : 1;
    const glm::dvec4 undriven = undriven_.valueAt(time);

    Evaluation evaluation(*this, time);
    glm::dvec4 driven(0);
    for (int i = 0; i < count; ++i) {
        const scripting::ScriptResult result =
            evaluation.run(channel.component().value_or(i), undriven[i]);
        if (result.error)
            return {undriven, result.error->describe()};
        const double* number = std::get_if<double>(&result.value);
        if (!(number && std::isfinite(*number)) && !std::holds_alternative<bool>(result.value))
            return {undriven, "it must give a finite number"};
        driven[i] = number ? std::clamp(*number, -maxDrivenValue, maxDrivenValue)
                           : static_cast<double>(result.isTruthy());
    }
    return {driven};
}

} // namespace ember::sim
