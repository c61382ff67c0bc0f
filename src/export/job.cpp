#include "export/job.h"

#include "core/text.h"
#include "export/outputs.h"
#include "export/writers.h"
#include "io/assets/asset_loader.h"
#include "io/files/files.h"
#include "io/files/overwrite_guard.h"
#include "model/validation.h"

#include <fmt/format.h>

#include <bit>

namespace ember {
namespace {

constexpr std::int64_t usualCellSide = 256;

std::int64_t dividedUp(std::int64_t count, std::int64_t by) {
    return (count + by - 1) / by;
}

void completeSheet(ExportSettings& sheet) {
    const std::int64_t frames = std::max<std::int64_t>(1, sheet.frames().count());
    if (sheet.columns == 0)
        sheet.columns = sheet.rows > 0 ? dividedUp(frames, sheet.rows)
                                       : std::llround(std::ceil(std::sqrt(frames)));
    if (sheet.rows == 0)
        sheet.rows = dividedUp(frames, sheet.columns);

    const std::int64_t cell = std::clamp<std::int64_t>(
        largestImageSide / std::max(sheet.columns, sheet.rows), 1, usualCellSide);
    for (const auto& [side, cells] :
         {std::pair(&sheet.width, sheet.columns), std::pair(&sheet.height, sheet.rows)}) {
        if (*side == 0)
            *side = cells * cell;
        if (sheet.powerOfTwo)
            *side = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(*side)));
    }
}

std::optional<std::string> faultInFrames(const ExportJob& job) {
    const ExportSettings& settings = job.settings;
    const std::int64_t count = settings.frames().count();
    if (count < 1)
        return "the last frame comes before the first";
    if (settings.lastFrame > job.document->settings().frames().indexAt(toTicks(longestSeconds)))
        return fmt::format("frame {} is later than the limit of {} s", settings.lastFrame,
                           longestSeconds);
    if (auto fault = faultInReaching(*job.document,
                                     job.document->settings().frames().timeOf(settings.lastFrame)))
        return fault;
    if (settings.isFrames() && (count > 1 || settings.loop) && !isSequence(settings.output))
        return fmt::format("several frames need # in the name for their number, as in name.####.{}",
                           extensionFor(settings.format));
    if (settings.isSheet() && count > settings.columns * settings.rows)
        return fmt::format("{} frames do not fit a grid of {}×{}", count, settings.columns,
                           settings.rows);
    if (settings.crossFade > 0 && settings.segments)
        return "an intro and an outro need a true loop, not a cross-fade";
    if (settings.crossFade > count)
        return fmt::format("a cross-fade of {} frames is longer than the loop", settings.crossFade);
    return std::nullopt;
}

std::optional<std::string> faultInSize(const ExportSettings& settings) {
    const glm::ivec2 frame = frameSizeOf(settings);
    if (std::min(frame.x, frame.y) < 1)
        return fmt::format("{}×{} pixels leave no room for {}×{} frames with {} of padding",
                           settings.width, settings.height, settings.columns, settings.rows,
                           settings.padding);
    if (std::max(frame.x, frame.y) * settings.supersample > largestImageSide)
        return fmt::format("{}×{} supersampled {} times is more than the limit of {} pixels across",
                           frame.x, frame.y, settings.supersample, largestImageSide);
    if (settings.format == ExportFormat::Mp4 && (frame.x % 2 != 0 || frame.y % 2 != 0))
        return fmt::format("H.264 needs an even width and height; try {}x{}", frame.x + frame.x % 2,
                           frame.y + frame.y % 2);
    return std::nullopt;
}

std::optional<std::string> faultInOverwriting(const ExportJob& job) {
    const OverwriteGuard guard(*job.document);
    for (const std::string& output : outputsToCheck(job.settings)) {
        if (const Result<> allowed = guard.allowsExport(output); !allowed)
            return allowed.error().cause;
    }
    return std::nullopt;
}

} // namespace

ExportJob::ExportJob(DocumentPtr from, ExportSettings asked)
    : document(std::move(from)), settings(std::move(asked)) {
    const ExportSettings defaults;
    for (const Property& property : exportProperties()) {
        if (!property.appliesTo(&settings))
            property.set(&settings, property.get(&defaults));
    }

    const SceneSettings& own = document->settings();
    if (settings.lastFrame < 0) {
        settings.lastFrame = own.frameCount() - 1;
        if (settings.isFrames() && !isSequence(settings.output))
            settings.lastFrame = settings.firstFrame;
        else if (settings.isSheet() && settings.columns * settings.rows > 0)
            settings.lastFrame = settings.firstFrame + settings.columns * settings.rows - 1;
    }
    if (settings.isSheet()) {
        completeSheet(settings);
    } else if (!settings.isData()) {
        settings.width = settings.width > 0 ? settings.width : own.width;
        settings.height = settings.height > 0 ? settings.height : own.height;
    }
}

bool ExportJob::includes(const ObjectId& id) const {
    return settings.only.empty() ||
           std::any_of(settings.only.begin(), settings.only.end(),
                       [&](const ObjectId& chosen) { return document->isWithin(id, chosen); });
}

std::optional<std::string> faultIn(const ExportJob& job) {
    const ExportSettings& settings = job.settings;
    if (extensionOf(settings.output) != extensionFor(settings.format))
        return "the name must end in ." + extensionFor(settings.format);
    for (const ObjectId& id : settings.only) {
        if (!job.document->follow(id))
            return noSuchObject(*job.document, id);
    }
    if (std::optional<std::string> fault = faultInFrames(job))
        return fault;
    if (std::optional<std::string> fault = faultInOverwriting(job))
        return fault;
    return settings.isData() ? std::nullopt : faultInSize(settings);
}

Result<JobReport> runJob(const ExportJob& job, const JobObserver& observer) {
    JobRun run(job, observer);
    try {
        if (const std::optional<std::string> fault = faultIn(job))
            run.fail(*fault);
        for (const Error& error : findReadErrors(*job.document))
            run.noteReadError(error);

        if (job.settings.isData())
            writeData(run);
        else if (job.settings.isFrames())
            writeFrames(run);
        else
            writeAssembled(run);
    } catch (const JobStopped& stopped) {
        // A signal that cancels the job also ends ffmpeg, which does not count as a failure.
        run.report.cancelled = observer.cancelled();
        if (!run.report.cancelled && !run.report.readError)
            return stopped.error;
    } catch (const std::length_error& tooLong) {
        return Error{job.settings.output, {}, tooLong.what()};
    } catch (const std::bad_alloc&) {
        return Error{job.settings.output, {}, "ran out of memory; try a smaller size"};
    }
    return run.report;
}

} // namespace ember
