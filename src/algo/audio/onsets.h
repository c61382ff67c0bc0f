#pragma once

#include "algo/audio/sound.h"

namespace ember::audio {

/// The times, from the sound's start, at which a beat or a note begins. They are the peaks of the
/// rise in loudness, summed over several frequency bands, and are at least 80 ms apart.
std::vector<Ticks> findOnsets(const Sound& sound);

} // namespace ember::audio
