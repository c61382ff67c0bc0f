#pragma once

#include "algo/audio/sound.h"
#include "core/result.h"

namespace ember::io {

/// Decodes WAV, AIFF, FLAC, Ogg or MP3, detected from the contents. Surround sound is downmixed to
/// stereo.
Result<audio::Sound> decodeSound(const std::string& bytes);

} // namespace ember::io
