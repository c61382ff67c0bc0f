#pragma once

#include "algo/curves/time_filter.h"
#include "algo/scripting/script.h"
#include "core/loop.h"
#include "model/property.h"

namespace ember {

constexpr std::size_t mostModifiers = 8;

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

/// The first is the type; `applies` tells which of the rest a modifier reads.
const Properties& modifierProperties();

/// An expression modifier's result for one value. It is a number unless there is an error.
ScriptOutcome runExpression(const Modifier& modifier, double value, Ticks time, int component);

/// A signal, and how far ahead of its own time it reads the keys.
struct ModifiedSignal {
    Signal signal;
    Ticks lookAhead = 0;
};

/// Stacks a modifier on one component of a track. `unit` is the size of one unit of amplitude.
ModifiedSignal applyModifier(const Modifier& modifier, ModifiedSignal input, int component,
                             double unit, const std::optional<Loop>& loop);

} // namespace ember
