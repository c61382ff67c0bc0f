#pragma once

#include "core/result.h"

#include <vector>

class QProcess;

namespace ember::io {

/// The path of `ffmpeg` or `ffprobe` beside this program, or else on the PATH. Empty if there is
/// none. Given only a name, Windows would run one from the current folder.
std::string findFfmpegTool(const std::string& name);

/// Starts the `ffmpeg` program directly, without a shell, and has it log only errors.
Result<> startFfmpeg(QProcess& process, const std::vector<std::string>& arguments);

/// Runs `ffmpeg` and returns its standard output. The process is killed after `timeoutSeconds`.
Result<std::string> runFfmpeg(const std::vector<std::string>& arguments, int timeoutSeconds);

/// The first line of `ffmpeg -version`, less its copyright: "ffmpeg version 5.1.6".
Result<std::string> ffmpegVersion();

/// Extracts the reason for a failure from ffmpeg's error output, as one line.
std::string ffmpegFailureReason(const std::string& errorOutput);

/// A video's colour tags, as ffprobe spells them: "bt709", "arib-std-b67" or "unknown".
struct ColorTags {
    std::string matrix = "unknown";
    std::string primaries = "unknown";
    std::string transfer = "unknown";
};

Result<ColorTags> probeColorTags(const std::string& path);

/// The arguments that make ffmpeg read one local file, even if its name looks like a URL or its
/// contents refer to one.
std::vector<std::string> ffmpegInputArguments(const std::string& path);

} // namespace ember::io
