#pragma once

#include "core/result.h"

#include <vector>

namespace ember {

/// Runs the `ffmpeg` program, with no shell between, and gives what it writes to standard output.
/// It is stopped if it takes longer than `mostSeconds`.
Result<std::string> runFfmpeg(const std::vector<std::string>& arguments, int mostSeconds);

/// The arguments that read one local file, whatever its name looks like or its contents point to.
std::vector<std::string> ffmpegInput(const std::string& path);

} // namespace ember
