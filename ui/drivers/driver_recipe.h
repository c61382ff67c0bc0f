#pragma once

#include <QString>

#include <array>
#include <optional>

namespace ember::ui {

/// A driver that can be set up without writing code: one input through a range mapping.
struct DriverRecipe {
    enum class Input {
        Property,
        Parameter,
        DistanceTravelled,
        DistanceBetween,
        Time,
        Noise,
        Sound
    };
    enum class Blend { Replace, Add, Multiply };

    Input input = Input::Time;

    /// A property's address, a parameter's name, or the ids of one or two objects.
    std::array<QString, 2> names{};

    double noiseFrequency = 2;
    double noiseSeed = 0;
    double lowHertz = 20;
    double highHertz = 150;
    double attack = 0.01;
    double release = 0.15;

    double fromLow = 0;
    double fromHigh = 1;
    double toLow = 0;
    double toHigh = 1;
    bool clamps = false;
    Blend blend = Blend::Replace;

    QString toCode() const;

    /// Nothing unless `code` is what `toCode` writes.
    static std::optional<DriverRecipe> fromCode(const QString& code);
};

} // namespace ember::ui
