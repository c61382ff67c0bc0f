#include "model/modifier.h"

#include "algo/noise/noise.h"
#include "core/hash.h"
#include "model/property_table.h"

#include <memory>

namespace ember::model {
namespace {

template <Modifier::Type Wanted>
bool isOfType(const Modifier& modifier) {
    return modifier.type == Wanted;
}

bool isRandom(const Modifier& modifier) {
    return modifier.type == Modifier::Type::Noise || modifier.type == Modifier::Type::Expression;
}

} // namespace

const Properties& modifierProperties() {
    using namespace table;
    using enum Modifier::Type;
    static const Properties all = properties<Modifier>({
        choice("type", &Modifier::type, {"noise", "stepped", "cartoon", "spring", "expression"})
            .help("The kind of modifier, which decides how it changes the curve."),
        flag("enabled", &Modifier::enabled)
            .keywords("mute")
            .help("Turns the modifier on or off without removing it."),
        number("frequency", &Modifier::frequency)
            .unit("Hz")
            .within(0.1, 60)
            .isFrequency()
            .dragStep(0.02)
            .when(isOfType<Noise>)
            .keywords("wiggle, shake")
            .help("How quickly the noise changes."),
        number("amplitude", &Modifier::amplitude)
            .atLeast(0)
            .when(isOfType<Noise>)
            .help("The furthest that the noise moves the value, in the property's unit."),
        integer("octaves", &Modifier::octaves)
            .within(1, 10)
            .dragStep(0.05)
            .when(isOfType<Noise>)
            .help("The number of noise layers. Each adds finer detail."),
        number("persistence", &Modifier::persistence)
            .within(0, 1)
            .dragStep(0.005)
            .when(isOfType<Noise>)
            .keywords("roughness, gain")
            .help("The strength of each noise octave relative to the one before."),
        integer("seed", &Modifier::seed)
            .atLeast(0)
            .when(isRandom)
            .help("The random seed of the noise or expression. Change it for another variation."),
        integer("frames", &Modifier::frames)
            .within(1, 1000)
            .dragStep(0.05)
            .when(isOfType<Stepped>)
            .keywords("posterize time, hold")
            .help("How many frames a stepped modifier holds each pose for; 2 animates on twos."),
        number("fps", &Modifier::fps)
            .label("Frame rate")
            .unit("fps")
            .within(1, 1000)
            .dragStep(0.2)
            .when(isOfType<Stepped>)
            .help("The frame rate at which a stepped modifier counts its frames."),
        number("strength", &Modifier::strength)
            .within(0, 100)
            .dragStep(0.02)
            .when(isOfType<Cartoon>)
            .help("How much anticipation and overshoot a cartoon modifier adds."),
        number("width", &Modifier::width)
            .unit("s")
            .within(0.01, 2)
            .isTime()
            .dragStep(0.001)
            .when(isOfType<Cartoon>)
            .help("How long a cartoon modifier's anticipation and overshoot last."),
        number("period", &Modifier::period)
            .unit("s")
            .within(0.04, 2)
            .isTime()
            .dragStep(0.003)
            .when(isOfType<Spring>)
            .help("How long one swing of the spring takes. A longer period lags further behind the "
                  "keys."),
        number("damping", &Modifier::damping)
            .within(0.1, 1)
            .dragStep(0.005)
            .when(isOfType<Spring>)
            .help("How quickly the spring settles. Low values wobble for longer, and 1 settles "
                  "without overshoot."),
        code("code", &Modifier::code)
            .when(isOfType<Expression>)
            .keywords("driver, script")
            .help("A Lua expression that computes a number from `value` and `time`."),
    });
    return all;
}

scripting::ScriptResult runExpression(const Modifier& modifier, double value, Ticks time,
                                      int component) {
    constexpr int maxInstructions = 20'000;
    scripting::ScriptResult result = scripting::runScript(
        modifier.code,
        {.numbers = {{"value", value}, {"time", toSeconds(time)}, {"component", component}},
         .seed = hashCombine(hashCombine(modifier.seed, time), component),
         .instructionBudget = maxInstructions});
    const double* number = std::get_if<double>(&result.value);
    if (!result.error && !(number && std::isfinite(*number)))
        result.error = {0, "it must give a finite number"};
    return result;
}

ModifiedSignal applyModifier(const Modifier& modifier, ModifiedSignal input, int component,
                             double amplitudeScale, const std::optional<Loop>& loop) {
    if (!modifier.enabled)
        return input;

    const curves::Signal inputSignal = std::move(input.signal);
    if (modifier.type == Modifier::Type::Noise) {
        const std::uint64_t seed = hashCombine(modifier.seed, component);
        return {[=](Ticks time) {
                    return inputSignal(time) +
                           amplitudeScale * modifier.amplitude *
                               noise::fractalNoise(cyclePhaseAt(time, modifier.frequency, loop),
                                                   seed, static_cast<int>(modifier.octaves),
                                                   modifier.persistence);
                },
                input.lookAhead};
    }
    if (modifier.type == Modifier::Type::Expression) {
        // An expression that never ends would otherwise run again for every sample of a later
        // filter.
        if (const auto error = runExpression(modifier, inputSignal(0), 0, component).error;
            error && error->exceededBudget)
            return {inputSignal, input.lookAhead};
        return {[=](Ticks time) {
                    const double value = inputSignal(time);
                    const scripting::ScriptResult result =
                        runExpression(modifier, value, time, component);
                    return result.error ? value : std::get<double>(result.value);
                },
                input.lookAhead};
    }
    if (modifier.type == Modifier::Type::Stepped) {
        return {[inputSignal, rate = Rate(modifier.fps), hold = modifier.frames](Ticks time) {
                    return inputSignal(rate.timeOf(floorDivide(rate.indexAt(time), hold) * hold));
                },
                input.lookAhead};
    }
    if (modifier.type == Modifier::Type::Cartoon) {
        const auto filter = std::make_shared<curves::TimeFilter>(
            inputSignal, curves::cartoonKernel(modifier.strength, modifier.width), 0);
        return {[=](Ticks time) { return inputSignal(time) + filter->valueAt(time); },
                input.lookAhead + filter->lookAhead()};
    }
    const auto filter = std::make_shared<curves::TimeFilter>(
        inputSignal, curves::springKernel(1 / modifier.period, modifier.damping), 1);
    return {[=](Ticks time) { return filter->valueAt(time); },
            input.lookAhead + filter->lookAhead()};
}

} // namespace ember::model
