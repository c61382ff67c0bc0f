#pragma once

#include "export/job_run.h"

namespace ember {

class FrameStore;
class Reel;
class Staging;

void writeData(JobRun& run);

/// A file for each frame.
void writeFrames(JobRun& run);

/// A video or a sheet; or, for a shard, its share of the frames.
void writeAssembled(JobRun& run);

void stageSheets(JobRun& run, Reel& reel, FrameStore& store, Staging& staging);

} // namespace ember
