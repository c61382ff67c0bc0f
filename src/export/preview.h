#pragma once

#include "algo/image/light_image.h"
#include "export/job.h"

namespace ember {

/// Callbacks that receive an export preview.
struct PreviewObserver {
    /// Called first, with the number of frames to come and any reasons why the loop is not
    /// seamless.
    std::function<void(std::int64_t frames, const std::vector<std::string>& seams)> planned;
    std::function<void(const LightImage& picture)> drawn;
    std::function<bool()> cancelled;
};

/// Renders the first `maxFrames` frames of a job, at most `maxSize` pixels across, and writes no
/// files. For a bake, it shows the camera's view.
Result<JobReport> previewJob(const ExportJob& job, int side, std::int64_t mostFrames,
                             const PreviewObserver& observer);

} // namespace ember
