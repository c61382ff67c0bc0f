#pragma once

#include "algo/image/footage.h"

namespace ember::io {

constexpr std::size_t maxFootageFrames = 1'000'000;

/// The extensions of the videos that can be read, in lower case.
const std::vector<std::string>& videoExtensions();
bool isVideoFile(const std::string& path);

/// Whether one file has several frames: a video, or an animated PNG or WebP.
bool isAnimatedFile(const std::string& path);

/// Opens a reference as described in `file_reference.h`. An empty folder is an error. Unless
/// `maxSide` is 0, larger frames are downscaled to that many pixels across.
Result<image::FootagePtr> openFootage(const std::string& reference, int maxSide = 0);

/// Opens any format that ffmpeg reads, including animated PNG.
Result<image::FootagePtr> openVideo(const std::string& path, int maxSide);

/// Uses Qt's decoder, because ffmpeg cannot read animated WebP.
Result<image::FootagePtr> openAnimatedWebp(const std::string& path);

} // namespace ember::io
