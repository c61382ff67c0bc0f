#pragma once

#include "cli/jobs/job.h"

/// The names and sizes of what a job writes.
namespace ember {

/// Whether the file's name has a `#`. The last run of them stands for the frame number.
bool isSequence(const std::string& output);
std::string outputForFrame(const std::string& output, std::int64_t frame);

/// With `word` before the extension, or before the frame number: `fire.intro.####.png`.
std::string outputWith(const ExportSettings& settings, const std::string& word);
std::string withExtension(const std::string& path, const std::string& extension);

/// Of each picture: for a sheet, its cell less the padding.
glm::ivec2 frameSizeOf(const ExportSettings& settings);

/// In frames: a quarter of the loop.
inline std::int64_t suggestedCrossFade(const ExportSettings& settings) {
    return (settings.frames().count() + 3) / 4;
}

/// The files that it will write; of a very long sequence, just the first many.
std::vector<std::string> mainOutputsOf(const ExportSettings& settings);

/// The scene, or a file that it uses, if the job would write over one.
std::optional<std::string> inputAmongOutputs(const ExportJob& job);

/// Where the frames of a video or a sheet wait to be assembled. The name holds a hash of the scene
/// and the settings, so frames from before an edit are never mixed in.
std::string keptFramesFolder(const ExportJob& job);

} // namespace ember
