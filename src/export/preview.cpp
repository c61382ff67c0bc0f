#include "export/preview.h"

#include "export/reel.h"

namespace ember {

Result<JobReport> previewJob(const ExportJob& job, int side, std::int64_t mostFrames,
                             const PreviewObserver& observer) {
    ExportSettings settings = job.settings;
    if (settings.isData() || settings.format == ExportFormat::Exr)
        settings.format = ExportFormat::Png;
    ExportJob pictured(job.document, settings);
    pictured.allowMissing = true;
    const JobObserver watching{.cancelled = observer.cancelled};
    JobRun run(pictured, watching);
    try {
        Reel reel(run);
        reel.previewWithin(side);
        const std::int64_t first = reel.segments().front().frames.first;
        const std::int64_t count =
            std::min(reel.segments().back().frames.last - first + 1, mostFrames);
        observer.planned(count, reel.seams());
        for (std::int64_t i = 0; i < count; ++i)
            observer.drawn(reel.picture(first + i));
    } catch (const JobStopped& stopped) {
        if (!observer.cancelled())
            return stopped.error;
        run.report.cancelled = true;
    }
    return run.report;
}

} // namespace ember
