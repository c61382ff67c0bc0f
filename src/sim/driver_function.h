#pragma once

#include "algo/audio/band_envelope.h"
#include "algo/scripting/script.h"
#include "sim/trajectory.h"

namespace ember::sim {

/// One value that a driver reads, in an object whose own drivers for it are already resolved.
struct PropertyInput {
    model::ObjectPtr object;
    model::PropertyPath propertyPath;

    /// The value's components. A number is in all four, and a range also has its middle in the last
    /// two.
    glm::dvec4 valueAt(Ticks time) const;

    /// The tracks that set any part of it.
    std::vector<const model::Track*> tracks() const;

    Ticks firstDifference(const PropertyInput& other) const;
};

/// The scene's sound, with the bands that a driver listens to.
struct AudioInput {
    audio::SoundPtr sound;
    Ticks start = 0;
    std::vector<audio::EnvelopeSettings> bands;

    bool operator==(const AudioInput&) const = default;
};

/// Everything that a driver's expression can read, keyed by the arguments that name it.
struct DriverInputs {
    std::map<std::string, PropertyInput> properties;
    std::map<std::string, PropertyInput> parameters;
    std::map<std::string, std::shared_ptr<const Trajectory>> trajectories;
    AudioInput audio;
    std::optional<Loop> loop;
};

/// The band and times of a call to `audio`. Throws `scripting::ScriptArgumentError`.
audio::EnvelopeSettings readAudioArguments(const scripting::ScriptValues& arguments);

/// A driver's expression on one channel. Where it fails, it gives the undriven value.
class DriverFunction : public model::TrackFunction {
public:
    DriverFunction(std::string code, PropertyInput undriven, DriverInputs inputs);

    /// Whether it can give different values at different times.
    bool varies() const;

    /// The first global or library name in the expression that has no value, such as a misspelling.
    std::optional<std::string> findUnknownName() const;

    glm::dvec4 valueAt(Ticks time) const override { return evaluate(time).value; }
    std::optional<std::string> failureAt(Ticks time) const override {
        return evaluate(time).failure;
    }
    Ticks firstDifference(const model::TrackFunction& other) const override;

private:
    struct Outcome {
        glm::dvec4 value;
        std::optional<std::string> failure{};
    };
    class Evaluation;

    Outcome evaluate(Ticks time) const;

    std::string code_;
    PropertyInput undriven_;
    DriverInputs inputs_;
    std::vector<std::shared_ptr<const audio::BandEnvelope>> envelopes_; ///< One for each band.
};

} // namespace ember::sim
