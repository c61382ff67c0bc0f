#pragma once

#include "export/job_context.h"

namespace ember::io {
class StagedFiles;
} // namespace ember::io

namespace ember::exports {

class FrameCache;
class FrameSource;

/// Writes baked animation as JSON, glTF or BVH.
void writeBake(JobContext& context);

/// The reason why the game runtime cannot play the job's objects, if there is one.
std::optional<std::string> validatePack(const ExportJob& job);
void writePack(JobContext& context);

/// Writes an OpenVDB file for each frame.
void writeVolumeSequence(JobContext& context);

/// Writes an image file for each frame.
void writeImageSequence(JobContext& context);

/// Writes a video or a sprite sheet. A shard only caches its own frames.
void writeVideoOrSheet(JobContext& context);

void stageSheets(JobContext& context, FrameSource& source, FrameCache& cache,
                 io::StagedFiles& staging);

} // namespace ember::exports
