#pragma once

#include "algo/audio/sound.h"

#include <functional>
#include <string>

namespace ember::test {

constexpr int testSampleRate = 44'100;

/// A mono sound whose level at each time in seconds is given, from −1 to 1.
audio::Sound synthesizeSound(double seconds, const std::function<double(double)>& levelAt);

/// Short decaying clicks at `times`, over quiet noise and a steady hum.
audio::Sound clickTrack(double seconds, const std::vector<double>& times);

/// The bytes of a stereo WAV file.
std::string wavBytesOf(const audio::Sound& sound);

} // namespace ember::test
