#pragma once

#include "algo/audio/sound.h"
#include "core/result.h"

namespace ember {

/// WAV, AIFF, FLAC, Ogg or MP3, known by its contents. Surround sound is mixed down to stereo.
Result<Sound> decodeSound(const std::string& bytes);

} // namespace ember
