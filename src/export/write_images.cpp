#include "export/writers.h"

#include "export/encoding_queue.h"
#include "export/frame_cache.h"
#include "export/outputs.h"
#include "io/assets/exr_file.h"
#include "io/assets/png_file.h"
#include "io/files/files.h"
#include "io/video/video_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::exports {
namespace {

void rejectLoopSeams(const JobContext& context, const FrameSource& source) {
    if (!source.seams().empty())
        context.fail(fmt::format("cannot loop seamlessly: {}. Change that, or hide the seam with a "
                                 "cross-fade, as in --cross-fade {}",
                                 fmt::join(source.seams(), "; "),
                                 suggestedCrossFade(context.settings)));
}

/// Calls `action(segment, frame)` for each frame of the job's shard. It must advance the progress.
template <class Action>
void forEachShardFrame(JobContext& context, const FrameSource& source, Action action) {
    const auto visit = [&](auto visitor) {
        for (const OutputSegment& segment : source.segments()) {
            for (std::int64_t frame = segment.frames.first; frame <= segment.frames.last; ++frame) {
                if (context.job.shard.value_or(FrameShard()).contains(frame))
                    visitor(segment, frame);
            }
        }
    };
    std::int64_t total = 0;
    visit([&](const OutputSegment&, std::int64_t) { ++total; });
    context.beginProgress(total);
    visit([&](const OutputSegment& segment, std::int64_t frame) {
        context.throwIfCancelled();
        action(segment, frame);
    });
}

io::VideoSoundtrack soundtrackOf(const JobContext& context, FrameRange frames) {
    const model::SceneSettings& scene = context.job.document->settings();
    const model::Assets& assets = context.job.document->assets();
    const auto asset = assets.find({model::MediaType::Sound, scene.audio});
    if (asset == assets.end() || !context.settings.audio ||
        context.settings.format == model::ExportFormat::Gif)
        return {};
    const Ticks start = toTicks(scene.audioStart);
    return {asset->second.sound,
            {scene.frameRate().timeOf(frames.first) - start,
             scene.frameRate().timeOf(frames.last + 1) - start},
            scene.audioVolume};
}

void warnOfFormatLimits(JobContext& context) {
    const model::ExportSettings& settings = context.settings;
    const model::SceneSettings& scene = context.job.document->settings();
    const auto warn = [&](bool applies, const std::string& warning) {
        if (applies)
            context.report.warnings.insert(warning);
    };
    const bool isGif = settings.format == model::ExportFormat::Gif;
    warn(isGif && !scene.audio.empty(), "a GIF has no sound");
    warn(isGif && scene.fps > io::maxGifFrameRate,
         fmt::format("a GIF plays at most {} frames a second, so it is resampled to that",
                     io::maxGifFrameRate));
    warn(settings.transparent && settings.encoding().alpha == image::AlphaEncoding::None,
         "MP4 and GIF have no transparency, so the background is black; WebM and ProRes keep it");
}

void warnOfStaleFrames(JobContext& context, const OutputSegment& segment) {
    std::vector<std::string> stale;
    for (const auto& [number, path] : existingFramesOf(segment.output)) {
        if (number < segment.firstNumber || number > segment.fileNumberOf(segment.frames.last))
            stale.push_back(path);
    }
    if (stale.size() == 1)
        context.report.warnings.insert("an older frame outside this range is left: " +
                                       stale.front());
    else if (!stale.empty())
        context.report.warnings.insert(
            fmt::format("{} older frames outside this range are left: {} to {}", stale.size(),
                        stale.front(), stale.back()));
}

void renderIntoQueue(JobContext& context, FrameSource& source, std::int64_t frame,
                     const std::string& path, EncodingQueue& queue) {
    // Rendering can change the stamp, so it comes first.
    const auto stamp = [&] { return context.stampFor(std::to_string(frame)); };
    if (context.settings.format == model::ExportFormat::Exr) {
        image::LinearImage linear = source.renderColor(frame);
        const std::size_t bytes = std::span(linear.pixels).size_bytes();
        queue.add(
            path,
            [image = std::move(linear), alpha = context.settings.encoding().alpha,
             fingerprint = stamp()] { return io::encodeExr(image, alpha, fingerprint); },
            bytes);
    } else {
        image::Raster raster = source.renderEncoded(frame);
        const std::size_t bytes = raster.bytes.size();
        queue.add(
            path,
            [image = std::move(raster), fingerprint = stamp()] {
                return io::encodePng(image, io::PngCompression::Fast, fingerprint);
            },
            bytes);
    }
}

void stageVideos(JobContext& context, const FrameSource& source, FrameCache& cache,
                 io::StagedFiles& staging) {
    const Rate rate = context.job.document->settings().frameRate();
    for (const OutputSegment& segment : source.segments()) {
        if (context.job.skipExisting &&
            io::isCompleteVideo(segment.output, context.fingerprintFor(segment.name),
                                segment.frames.count())) {
            context.report.warnings.insert(segment.output +
                                           " is up to date, so it was left as it is");
            continue;
        }

        // The fingerprint is written first, before it is known whether a frame needs a placeholder.
        io::VideoWriter video(segment.output,
                              context.job.allowMissing ? "" : context.stampFor(segment.name),
                              context.observer.isCancelled);
        context.valueOrThrow(
            video.start(context.settings, rate, soundtrackOf(context, segment.frames), staging));
        for (std::int64_t frame = segment.frames.first; frame <= segment.frames.last; ++frame) {
            context.throwIfCancelled();
            context.valueOrThrow(video.addFrame(cache.get(frame, SheetPass::Color)));
            context.advanceProgress();
        }
        context.valueOrThrow(video.finish());
    }
}

} // namespace

void writeImageSequence(JobContext& context) {
    FrameSource source(context);
    rejectLoopSeams(context, source);
    EncodingQueue queue(context);
    try {
        forEachShardFrame(context, source, [&](const OutputSegment& segment, std::int64_t frame) {
            const std::string path = outputForFrame(segment.output, segment.fileNumberOf(frame));
            if (canReuseImage(context, path, std::to_string(frame)))
                context.advanceProgress();
            else
                renderIntoQueue(context, source, frame, path, queue);
        });
    } catch (const JobAborted&) {
        // The frames before the one that failed are still good.
        queue.writeAll();
        throw;
    }
    queue.writeAll();
    for (const OutputSegment& segment : source.segments())
        warnOfStaleFrames(context, segment);
}

void writeVideoOrSheet(JobContext& context) {
    FrameSource source(context);
    rejectLoopSeams(context, source);
    FrameCache cache(context, source);
    if (context.job.shard) {
        context.report.cacheFolder = frameCacheFolder(context.job);
        forEachShardFrame(context, source, [&](const OutputSegment&, std::int64_t frame) {
            cache.store(frame);
            context.advanceProgress();
        });
        return;
    }

    warnOfFormatLimits(context);

    io::StagedFiles staging;
    context.beginProgress(source.segments().back().frames.last -
                          source.segments().front().frames.first + 1);
    if (context.settings.isSheet())
        stageSheets(context, source, cache, staging);
    else
        stageVideos(context, source, cache, staging);
    context.throwIfCancelled();
    context.valueOrThrow(staging.commit());
    cache.discard();
}

} // namespace ember::exports
