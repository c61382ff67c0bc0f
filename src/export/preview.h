#pragma once

#include "algo/image/linear_image.h"
#include "export/job.h"

namespace ember::exports {

/// Callbacks that receive an export preview.
struct PreviewObserver {
    /// Called first, with the number of frames to come and any reasons why the loop is not
    /// seamless.
    std::function<void(std::int64_t frames, const std::vector<std::string>& seams)> onPlanned;
    std::function<void(const image::LinearImage& image)> onFrame;
    std::function<bool()> isCancelled;
};

/// Renders the first `maxFrames` frames of a job, at most `maxSize` pixels across, and writes no
/// files. For a bake, it shows the camera's view.
Result<JobReport> previewJob(const ExportJob& job, int maxSize, std::int64_t maxFrames,
                             const PreviewObserver& observer);

} // namespace ember::exports
