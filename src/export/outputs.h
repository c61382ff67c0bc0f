#pragma once

#include "export/job.h"

/// The names and sizes of what a job writes.
namespace ember {

/// Whether the file's name has a `#`. The last run of them stands for the frame number.
bool isSequence(const std::string& output);
std::string outputForFrame(const std::string& output, std::int64_t frame);

/// The files that a sequence's name matches now, by their numbers.
std::map<std::int64_t, std::string> existingFramesOf(const std::string& output);

/// With `word` before the extension, or before the frame number: `fire.intro.####.png`.
std::string outputWith(const ExportSettings& settings, const std::string& word);
std::string withExtension(const std::string& path, const std::string& extension);

/// Of each picture: for a sheet, its cell less the padding.
glm::ivec2 frameSizeOf(const ExportSettings& settings);

/// In frames: a quarter of the loop.
inline std::int64_t suggestedCrossFade(const ExportSettings& settings) {
    return (settings.frames().count() + 3) / 4;
}

/// The files that a video, a sheet or a bake writes, with its intro, outro and sidecars.
std::vector<std::string> outputFilesOf(const ExportSettings& settings);

/// The same for any job. A sequence may be too long to list, so it gives its first and last frames
/// and all that exist already.
std::vector<std::string> outputsToCheck(const ExportSettings& settings);

/// Where the frames of a video or a sheet wait to be assembled. The name holds the job's
/// fingerprint.
std::string keptFramesFolder(const ExportJob& job);

} // namespace ember
