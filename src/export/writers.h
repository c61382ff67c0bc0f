#pragma once

#include "export/job_run.h"

namespace ember {

class FrameStore;
class Reel;
class Staging;

/// Writes baked animation as JSON, glTF or BVH.
void writeData(JobRun& run);

/// Writes an image file for each frame.
void writeFrames(JobRun& run);

/// Writes a video or a sprite sheet. A shard only caches its own frames.
void writeAssembled(JobRun& run);

void stageSheets(JobRun& run, Reel& reel, FrameStore& store, Staging& staging);

} // namespace ember
