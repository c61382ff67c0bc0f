#pragma once

#include "algo/audio/sound.h"

namespace ember::audio {

/// A range of frequencies, in hertz.
struct FrequencyBand {
    double low = 0;
    double high = 0;

    bool operator==(const FrequencyBand&) const = default;
};

/// The rate at which `measureBandPower` measures.
constexpr int powerBlocksPerSecond = 400;

/// The mean square of the sound in each block, after fourth-order Butterworth filters have removed
/// the frequencies outside `band`. It is the mean of the two channels.
std::vector<float> measureBandPower(const Sound& sound, FrequencyBand band);

/// The band that an envelope follows, and its time constants in seconds for rising and falling.
struct EnvelopeSettings {
    FrequencyBand band;
    double attack = 0.01;
    double release = 0.1;

    bool operator==(const EnvelopeSettings&) const = default;
};

/// The loudness of one band of a sound over time. A steady sine in the band gives its amplitude,
/// which is 1 at full scale.
class BandEnvelope {
public:
    BandEnvelope(const Sound& sound, const EnvelopeSettings& settings);

    /// `time` counts from the sound's start.
    double levelAt(Ticks time) const;

private:
    std::vector<float> levels_; ///< At the start of each block.
    double release_;
};

} // namespace ember::audio
