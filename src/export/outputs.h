#pragma once

#include "export/job.h"

/// The names and sizes of what a job writes.
namespace ember::exports {

/// The name of a pack's JSON file in its folder.
constexpr const char* packFileName = "effect.json";

/// Whether the file name contains `#`. The last run of `#` stands for the frame number.
bool isSequence(const std::string& output);
std::string outputForFrame(const std::string& output, std::int64_t frame);

/// Returns the existing files that match a sequence's name, by frame number.
std::map<std::int64_t, std::string> existingFramesOf(const std::string& output);

/// Inserts `suffix` before the extension, or before the frame number: `fire.intro.####.png`.
std::string outputWithSuffix(const model::ExportSettings& settings, const std::string& suffix);
std::string withExtension(const std::string& path, const std::string& extension);

/// Returns the size of one frame in pixels. For a sheet, that is a cell without its padding.
glm::ivec2 frameSizeOf(const model::ExportSettings& settings);

/// Returns a quarter of the loop's length, in frames.
inline std::int64_t suggestedCrossFade(const model::ExportSettings& settings) {
    return (settings.frameRange().count() + 3) / 4;
}

/// The files that a video, a sheet or a bake writes, with its intro, outro and sidecars.
std::vector<std::string> outputFilesOf(const model::ExportSettings& settings);

/// Like `outputFilesOf`, but for any job. A sequence may be too long to list, so only its first and
/// last frames and its existing files are returned.
std::vector<std::string> outputsToCheck(const model::ExportSettings& settings);

/// The folder in which the frames of a video or a sheet are cached until they are assembled. Its
/// name contains the job's fingerprint.
std::string frameCacheFolder(const ExportJob& job);

} // namespace ember::exports
