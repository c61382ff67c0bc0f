#pragma once

#include "algo/image/footage.h"

namespace ember {

constexpr std::size_t mostFootageFrames = 1'000'000;

/// The extensions of the videos that can be read, in lower case.
const std::vector<std::string>& videoExtensions();
bool isVideoFile(const std::string& path);

/// Whether one file has several frames: a video, or an animated PNG or WebP.
bool isAnimatedFile(const std::string& path);

/// See `file_reference.h`. An empty folder gives an error too. Unless `largestSide` is 0, larger
/// frames are shrunk to so many pixels across.
Result<FootagePtr> openFootage(const std::string& reference, int largestSide = 0);

/// Whatever ffmpeg reads, animated PNG included.
Result<FootagePtr> openVideo(const std::string& path, int largestSide);

/// ffmpeg cannot read these.
Result<FootagePtr> openAnimatedWebp(const std::string& path);

} // namespace ember
