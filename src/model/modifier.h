#pragma once

#include "algo/curves/time_filter.h"
#include "algo/scripting/script.h"
#include "core/loop.h"
#include "model/property.h"

namespace ember::model {

constexpr std::size_t maxModifiers = 8;

/// Reshapes a track's curve without touching its keys. Each type reads only its own fields.
struct Modifier {
    enum class Type { Noise, Stepped, Cartoon, Spring, Expression };

    Type type = Type::Noise;
    bool enabled = true;

    double frequency = 2;
    double amplitude = 0.2;
    std::int64_t octaves = 2;
    double persistence = 0.5;
    std::int64_t seed = 0;

    std::int64_t frames = 2;
    double fps = 24;

    double strength = 2;
    double width = 0.12;

    double period = 0.5;
    double damping = 0.35;

    std::string code = "value";

    bool operator==(const Modifier&) const = default;
};

/// The property table of `Modifier`. The first property is the type; `Property::applies` tells
/// which of the others that type reads.
const Properties& modifierProperties();

/// Runs an expression modifier on one value. The result is a finite number unless it has an error.
scripting::ScriptResult runExpression(const Modifier& modifier, double value, Ticks time,
                                      int component);

/// A signal, and how far ahead of its own time it samples the keys.
struct ModifiedSignal {
    curves::Signal signal;
    Ticks lookAhead = 0;
};

/// Applies a modifier to one component of a track. `amplitudeScale` converts the modifier's
/// amplitude to the component's unit.
ModifiedSignal applyModifier(const Modifier& modifier, ModifiedSignal input, int component,
                             double amplitudeScale, const std::optional<Loop>& loop);

} // namespace ember::model
