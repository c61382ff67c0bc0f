#pragma once

#include "export/job.h"

/// The names and sizes of what a job writes.
namespace ember {

/// Whether the file name contains `#`. The last run of `#` stands for the frame number.
bool isSequence(const std::string& output);
std::string outputForFrame(const std::string& output, std::int64_t frame);

/// Returns the existing files that match a sequence's name, by frame number.
std::map<std::int64_t, std::string> existingFramesOf(const std::string& output);

/// Inserts `suffix` before the extension, or before the frame number: `fire.intro.####.png`.
std::string outputWith(const ExportSettings& settings, const std::string& word);
std::string withExtension(const std::string& path, const std::string& extension);

/// Returns the size of one frame in pixels. For a sheet, that is a cell without its padding.
glm::ivec2 frameSizeOf(const ExportSettings& settings);

/// Returns a quarter of the loop's length, in frames.
inline std::int64_t suggestedCrossFade(const ExportSettings& settings) {
    return (settings.frames().count() + 3) / 4;
}

/// The files that a video, a sheet or a bake writes, with its intro, outro and sidecars.
std::vector<std::string> outputFilesOf(const ExportSettings& settings);

/// Like `outputFilesOf`, but for any job. A sequence may be too long to list, so only its first and
/// last frames and its existing files are returned.
std::vector<std::string> outputsToCheck(const ExportSettings& settings);

/// The folder in which the frames of a video or a sheet are cached until they are assembled. Its
/// name contains the job's fingerprint.
std::string keptFramesFolder(const ExportJob& job);

} // namespace ember
