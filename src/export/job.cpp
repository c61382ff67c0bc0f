#include "export/job.h"

#include "core/text.h"
#include "export/outputs.h"
#include "export/trimming.h"
#include "export/writers.h"
#include "io/assets/asset_loader.h"
#include "io/files/files.h"
#include "io/files/overwrite_guard.h"
#include "model/validation.h"

#include <fmt/format.h>

#include <bit>

namespace ember::exports {
namespace {

constexpr std::int64_t defaultCellSize = 256;

std::int64_t divideRoundingUp(std::int64_t count, std::int64_t divisor) {
    return (count + divisor - 1) / divisor;
}

void applySheetDefaults(model::ExportSettings& sheet) {
    const std::int64_t frames = std::max<std::int64_t>(1, sheet.frameRange().count());
    if (sheet.columns == 0)
        sheet.columns = sheet.rows > 0 ? divideRoundingUp(frames, sheet.rows)
                                       : std::llround(std::ceil(std::sqrt(frames)));
    if (sheet.rows == 0)
        sheet.rows = divideRoundingUp(frames, sheet.columns);

    const std::int64_t cell = std::clamp<std::int64_t>(
        model::maxImageSide / std::max(sheet.columns, sheet.rows), 1, defaultCellSize);
    for (const auto& [side, cells] :
         {std::pair(&sheet.width, sheet.columns), std::pair(&sheet.height, sheet.rows)}) {
        if (*side == 0)
            *side = cells * cell;
        if (sheet.powerOfTwo)
            *side = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(*side)));
    }
}

std::optional<std::string> validateFrameRange(const ExportJob& job) {
    const model::ExportSettings& settings = job.settings;
    const std::int64_t count = settings.frameRange().count();
    if (count < 1)
        return "the last frame comes before the first";
    if (settings.lastFrame > job.document->settings().frameRate().indexAt(toTicks(maxSceneSeconds)))
        return fmt::format("frame {} is later than the limit of {} s", settings.lastFrame,
                           maxSceneSeconds);
    if (auto problem = model::validateStepCount(
            *job.document, job.document->settings().frameRate().timeOf(settings.lastFrame)))
        return problem;
    if (settings.hasFileForEachFrame() && (count > 1 || settings.loop) &&
        !isSequence(settings.output))
        return fmt::format("several frames need # in the name for their number, as in name.####.{}",
                           model::extensionFor(settings.format));
    if (settings.isSheet() && !settings.resample && !settings.trim &&
        count > settings.columns * settings.rows)
        return fmt::format(
            "{} frames do not fit a grid of {}×{}; enlarge it, or resample them to fit", count,
            settings.columns, settings.rows);
    if (settings.crossFade > 0 && settings.segments)
        return "an intro and an outro need a true loop, not a cross-fade";
    if (settings.crossFade > (settings.resample ? settings.columns * settings.rows : count))
        return fmt::format("a cross-fade of {} frames is longer than the loop", settings.crossFade);
    return std::nullopt;
}

std::optional<std::string> validateImageSize(const model::ExportSettings& settings) {
    const glm::ivec2 frame = frameSizeOf(settings);
    if (std::min(frame.x, frame.y) < 1)
        return fmt::format("{}×{} pixels leave no room for {}×{} frames with {} of padding",
                           settings.width, settings.height, settings.columns, settings.rows,
                           settings.padding);
    if (std::max(frame.x, frame.y) * settings.supersample > model::maxImageSide)
        return fmt::format("{}×{} supersampled {} times is more than the limit of {} pixels across",
                           frame.x, frame.y, settings.supersample, model::maxImageSide);
    if (settings.format == model::ExportFormat::Mp4 && (frame.x % 2 != 0 || frame.y % 2 != 0))
        return fmt::format("H.264 needs an even width and height; try {}x{}", frame.x + frame.x % 2,
                           frame.y + frame.y % 2);
    return std::nullopt;
}

std::optional<std::string> validateOutputPaths(const ExportJob& job) {
    const io::OverwriteGuard guard(*job.document);
    for (const std::string& output : outputsToCheck(job.settings)) {
        if (const Result<> allowed = guard.checkExport(output); !allowed)
            return allowed.error().message;
    }
    return std::nullopt;
}

} // namespace

ExportJob::ExportJob(model::DocumentPtr scene, model::ExportSettings requested)
    : document(std::move(scene)), settings(requested), requested_(std::move(requested)) {
    const model::ExportSettings defaults;
    for (const model::Property& property : model::exportProperties()) {
        if (!property.appliesTo(&settings))
            property.set(&settings, property.get(&defaults));
    }

    const model::SceneSettings& sceneSettings = document->settings();
    if (settings.lastFrame < 0) {
        settings.lastFrame = sceneSettings.frameCount() - 1;
        if (settings.hasFileForEachFrame() && !isSequence(settings.output))
            settings.lastFrame = settings.firstFrame;
        else if (settings.isSheet() && !settings.resample && !settings.trim &&
                 settings.columns * settings.rows > 0)
            settings.lastFrame = settings.firstFrame + settings.columns * settings.rows - 1;
    }
    if (settings.isSheet()) {
        applySheetDefaults(settings);
    } else if (settings.hasImages()) {
        settings.width = settings.width > 0 ? settings.width : sceneSettings.width;
        settings.height = settings.height > 0 ? settings.height : sceneSettings.height;
    }
}

bool ExportJob::includes(const model::ObjectId& id) const {
    return settings.objectIds.empty() ||
           std::any_of(
               settings.objectIds.begin(), settings.objectIds.end(),
               [&](const model::ObjectId& chosen) { return document->isInSubtree(id, chosen); });
}

ExportJob ExportJob::trimmedTo(FrameRange frames) const {
    model::ExportSettings narrowed = requested_;
    narrowed.trim = false;
    narrowed.firstFrame = frames.first;
    narrowed.lastFrame = frames.last;
    ExportJob trimmed = *this;
    trimmed.settings = ExportJob(document, narrowed).settings;
    return trimmed;
}

std::optional<std::string> validateSettings(const ExportJob& job) {
    const model::ExportSettings& settings = job.settings;
    if (io::extensionOf(settings.output) != model::extensionFor(settings.format))
        return "the name must end in ." + model::extensionFor(settings.format);
    for (const model::ObjectId& id : settings.objectIds) {
        if (!job.document->findReferenced(id))
            return model::unknownObjectMessage(*job.document, id);
    }
    if (std::optional<std::string> problem = validateFrameRange(job))
        return problem;
    if (std::optional<std::string> problem = validateOutputPaths(job))
        return problem;

    return settings.hasImages() ? validateImageSize(settings) : std::nullopt;
}

std::optional<std::string> validateJob(const ExportJob& job) {
    const std::optional<std::string> problem = validateSettings(job);
    return problem || !job.settings.isPack() ? problem : validatePack(job);
}

Result<JobReport> runJob(const ExportJob& job, const JobObserver& observer) {
    JobContext context(job, observer);
    context.report.frames = job.settings.frameRange();
    try {
        if (const std::optional<std::string> problem = validateJob(job))
            context.fail(*problem);
        for (const Error& error : io::findPlaybackErrors(job.document))
            context.handleReadError(error);

        if (job.settings.trim)
            return runJob(job.trimmedTo(findVisibleFrames(context)), observer);
        if (job.settings.isPack())
            writePack(context);
        else if (job.settings.isVolumeSequence())
            writeVolumeSequence(context);
        else if (!job.settings.hasImages())
            writeBake(context);
        else if (job.settings.isImageSequence())
            writeImageSequence(context);
        else
            writeVideoOrSheet(context);
    } catch (const JobAborted& stopped) {
        // A signal that cancels the job also ends ffmpeg, which does not count as a failure.
        context.report.cancelled = observer.isCancelled();
        if (!context.report.cancelled && !context.report.readError)
            return stopped.error;
    } catch (const std::length_error& tooLong) {
        return Error{job.settings.output, {}, tooLong.what()};
    } catch (const std::bad_alloc&) {
        return Error{job.settings.output, {}, "ran out of memory; try a smaller size"};
    }
    return context.report;
}

} // namespace ember::exports
