#pragma once

#include "algo/image/light_image.h"
#include "export/job.h"

namespace ember {

struct PreviewObserver {
    /// Comes first, with how many frames are to follow and what keeps the loop from being seamless.
    std::function<void(std::int64_t frames, const std::vector<std::string>& seams)> planned;
    std::function<void(const LightImage& picture)> drawn;
    std::function<bool()> cancelled;
};

/// Draws the first `mostFrames` of a job, at most `side` pixels across, and writes nothing. For
/// data, it shows what the camera sees.
Result<JobReport> previewJob(const ExportJob& job, int side, std::int64_t mostFrames,
                             const PreviewObserver& observer);

} // namespace ember
