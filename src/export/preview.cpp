#include "export/preview.h"

#include "export/frame_source.h"
#include "io/pack/packability.h"

namespace ember::exports {

Result<JobReport> previewJob(const ExportJob& job, int maxSize, std::int64_t maxFrames,
                             const PreviewObserver& observer) {
    model::ExportSettings settings = job.settings;
    if (!settings.hasImages() || settings.format == model::ExportFormat::Exr)
        settings.format = model::ExportFormat::Png;
    ExportJob imageJob(job.document, settings);
    imageJob.allowMissing = true;
    const JobObserver jobObserver{.isCancelled = observer.isCancelled};
    JobContext context(imageJob, jobObserver);
    try {
        FrameSource source(context);
        source.usePreviewQuality(maxSize);
        const std::int64_t first = source.segments().front().frames.first;
        const std::int64_t count =
            std::min(source.segments().back().frames.last - first + 1, maxFrames);
        observer.onPlanned(count, source.seams());
        for (std::int64_t i = 0; i < count; ++i)
            observer.onFrame(source.renderColor(first + i));
    } catch (const JobAborted& stopped) {
        if (!observer.isCancelled())
            return stopped.error;
        context.report.cancelled = true;
    }
    if (job.settings.isPack())
        std::ranges::copy(io::findPackLosses(*job.document),
                          std::inserter(context.report.warnings, context.report.warnings.end()));
    return context.report;
}

} // namespace ember::exports
