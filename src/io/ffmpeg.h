#pragma once

#include "core/result.h"

#include <vector>

class QProcess;

namespace ember {

/// Starts the `ffmpeg` program with no shell between. It will print nothing but errors.
Result<> startFfmpeg(QProcess& process, const std::vector<std::string>& arguments);

/// Runs it, and gives what it writes to standard output.
/// It is stopped if it takes longer than `mostSeconds`.
Result<std::string> runFfmpeg(const std::vector<std::string>& arguments, int mostSeconds);

/// What a video says of its colours, such as "bt709" or "unknown".
std::string colorMatrixOf(const std::string& path);

/// The arguments that read one local file, whatever its name looks like or its contents point to.
std::vector<std::string> ffmpegInput(const std::string& path);

} // namespace ember
