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

/// The first line of `ffmpeg -version`, less its copyright: "ffmpeg version 5.1.6".
Result<std::string> ffmpegVersion();

/// What ffmpeg's error output gives as the reason for a failure, on one line.
std::string reasonIn(const std::string& errorOutput);

/// A video's colour tags, as ffprobe spells them: "bt709", "arib-std-b67" or "unknown".
struct ColorTags {
    std::string matrix = "unknown";
    std::string primaries = "unknown";
    std::string transfer = "unknown";
};

ColorTags colorTagsOf(const std::string& path);

/// The arguments that read one local file, whatever its name looks like or its contents point to.
std::vector<std::string> ffmpegInput(const std::string& path);

} // namespace ember
