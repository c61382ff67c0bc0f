#pragma once

#include "export/job_context.h"

namespace ember::exports {

/// The first and the last of the job's frames in which anything is visible, apart from backdrops.
/// If there is none, it aborts the job.
FrameRange findVisibleFrames(JobContext& context);

} // namespace ember::exports
