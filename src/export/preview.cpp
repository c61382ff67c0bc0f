#include "export/preview.h"

#include "export/frame_source.h"
#include "export/trimming.h"
#include "io/pack/packability.h"

namespace ember::exports {
namespace {

void renderPreview(JobContext& context, const std::vector<SheetPass>& passes, int maxSize,
                   std::int64_t maxFrames, const PreviewObserver& observer) {
    FrameSource source(context);
    source.usePreviewQuality(maxSize);
    const std::int64_t first = source.segments().front().frames.first;
    const std::int64_t count =
        std::min(source.segments().back().frames.last - first + 1, maxFrames);
    observer.onPlanned({count, source.timing().perSecond(),
                        static_cast<int>(context.settings.columns), source.seams()});
    for (std::int64_t i = 0; i < count; ++i) {
        PassImages images;
        for (const SheetPass pass : renderedPassesFor(passes, context.settings))
            images[pass] = source.renderPass(first + i, pass);
        addPackedPass(context.settings, images);
        observer.onFrame(std::move(images));
    }
}

} // namespace

Result<JobReport> previewJob(const ExportJob& job, const std::vector<SheetPass>& passes,
                             int maxSize, std::int64_t maxFrames, const PreviewObserver& observer) {
    model::ExportSettings settings = job.settings;
    if (!settings.hasImages() || settings.format == model::ExportFormat::Exr ||
        settings.format == model::ExportFormat::Mov)
        settings.format = model::ExportFormat::Png;
    settings.bitDepth = model::ExportSettings::BitDepth::Eight;
    ExportJob imageJob(job.document, settings);
    imageJob.allowMissing = true;

    const JobObserver jobObserver{.isCancelled = observer.isCancelled};
    JobContext context(imageJob, jobObserver);
    try {
        if (imageJob.settings.trim)
            imageJob = imageJob.trimmedTo(findVisibleFrames(context));
        if (const std::optional<std::string> problem =
                job.settings.trim ? validateSettings(imageJob) : std::nullopt)
            context.fail(*problem);
        renderPreview(context, passes, maxSize, maxFrames, observer);
    } catch (const JobAborted& stopped) {
        if (!observer.isCancelled())
            return stopped.error;
        context.report.cancelled = true;
    } catch (const std::bad_alloc&) {
        return Error{{}, {}, "ran out of memory"};
    }
    if (job.settings.isPack())
        std::ranges::copy(io::findPackLosses(*job.document),
                          std::inserter(context.report.warnings, context.report.warnings.end()));
    return context.report;
}

std::optional<image::Palette> findScenePalette(const model::DocumentPtr& document,
                                               const std::function<bool()>& isCancelled) {
    model::ExportSettings settings;
    settings.pixelArt = true;
    ExportJob job(document, settings);
    job.allowMissing = true;
    const JobObserver observer{.isCancelled = isCancelled};
    JobContext context(job, observer);
    try {
        return FrameSource(context).pixelArtStyle().palette;
    } catch (const JobAborted&) {
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return std::nullopt;
    }
}

} // namespace ember::exports
