#pragma once

#include "algo/image/palette.h"
#include "export/job.h"
#include "export/sheet_pass.h"

namespace ember::exports {

/// What a preview is about to show.
struct PreviewPlan {
    std::int64_t frames = 0;
    double framesPerSecond = 24;
    int columns = 0;                  ///< Of a sheet.
    std::vector<std::string> seams{}; ///< The reasons why the loop is not seamless, if any.
};

/// Callbacks that receive an export preview.
struct PreviewObserver {
    std::function<void(const PreviewPlan& plan)> onPlanned;
    std::function<void(PassImages images)> onFrame; ///< With eight bits a channel.
    std::function<bool()> isCancelled;
};

/// Renders the first `maxFrames` frames of a job, at most `maxSize` pixels across, and writes no
/// files. For a bake, it shows the camera's view.
Result<JobReport> previewJob(const ExportJob& job, const std::vector<SheetPass>& passes,
                             int maxSize, std::int64_t maxFrames, const PreviewObserver& observer);

/// The palette that an export of the whole scene as pixel art would have. Nothing if that fails or
/// is cancelled.
std::optional<image::Palette> findScenePalette(const model::DocumentPtr& document,
                                               const std::function<bool()>& isCancelled);

} // namespace ember::exports
