#include "export/writers.h"

#include "export/frame_store.h"
#include "export/outputs.h"
#include "io/assets/exr_file.h"
#include "io/assets/image_file.h"
#include "io/files/files.h"
#include "io/video/video_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

void refuseSeams(const JobRun& run, const Reel& reel) {
    if (!reel.seams().empty())
        run.fail(fmt::format("cannot loop seamlessly: {}. Change that, or hide the seam with a "
                             "cross-fade, as in --cross-fade {}",
                             fmt::join(reel.seams(), "; "), suggestedCrossFade(run.settings)));
}

/// Calls `action(segment, frame)` for each frame of the job's shard, and reports progress.
template <class Act>
void forEachOwnFrame(JobRun& run, const Reel& reel, Act act) {
    const auto visit = [&](auto visitor) {
        for (const Segment& segment : reel.segments()) {
            for (std::int64_t frame = segment.frames.first; frame <= segment.frames.last; ++frame) {
                if (run.job.shard.value_or(FrameShard()).holds(frame))
                    visitor(segment, frame);
            }
        }
    };
    std::int64_t total = 0;
    visit([&](const Segment&, std::int64_t) { ++total; });
    run.expect(total);
    visit([&](const Segment& segment, std::int64_t frame) {
        run.stopIfCancelled();
        act(segment, frame);
        run.countFrame();
    });
}

VideoSound soundtrackOf(const JobRun& run, FrameRange frames) {
    const SceneSettings& scene = run.job.document->settings();
    const Assets& assets = run.job.document->assets();
    const auto asset = assets.find({Media::Sound, scene.audio});
    if (asset == assets.end() || !run.settings.audio || run.settings.format == ExportFormat::Gif)
        return {};
    const Ticks start = toTicks(scene.audioStart);
    return {asset->second.sound,
            {scene.frames().timeOf(frames.first) - start,
             scene.frames().timeOf(frames.last + 1) - start},
            scene.audioVolume};
}

void warnOfLosses(JobRun& run) {
    const ExportSettings& settings = run.settings;
    const SceneSettings& scene = run.job.document->settings();
    const auto warn = [&](bool applies, const std::string& warning) {
        if (applies)
            run.report.warnings.insert(warning);
    };
    const bool isGif = settings.format == ExportFormat::Gif;
    warn(isGif && !scene.audio.empty(), "a GIF has no sound");
    warn(isGif && scene.fps > fastestGifRate,
         fmt::format("a GIF plays at most {} frames a second, so it is resampled to that",
                     fastestGifRate));
    warn(settings.transparent && settings.encoding().alpha == AlphaForm::None,
         "MP4 and GIF have no transparency, so the background is black; WebM and ProRes keep it");
}

void warnOfOlderFrames(JobRun& run, const Segment& segment) {
    std::vector<std::string> older;
    for (const auto& [number, path] : existingFramesOf(segment.output)) {
        if (number < segment.firstNumber || number > segment.numberOf(segment.frames.last))
            older.push_back(path);
    }
    if (older.size() == 1)
        run.report.warnings.insert("an older frame outside this range is left: " + older.front());
    else if (!older.empty())
        run.report.warnings.insert(
            fmt::format("{} older frames outside this range are left: {} to {}", older.size(),
                        older.front(), older.back()));
}

void stageVideos(JobRun& run, const Reel& reel, FrameStore& store, Staging& staging) {
    const Rate rate = run.job.document->settings().frames();
    for (const Segment& segment : reel.segments()) {
        if (run.job.skipExisting && isWholeVideo(segment.output, run.fingerprintFor(segment.name),
                                                 segment.frames.count())) {
            run.report.warnings.insert(segment.output + " is up to date, so it was left as it is");
            continue;
        }

        // The fingerprint is written first, before it is known whether a frame needs a placeholder.
        VideoWriter video(segment.output, run.job.allowMissing ? "" : run.markFor(segment.name),
                          run.observer.cancelled);
        run.must(video.start(run.settings, rate, soundtrackOf(run, segment.frames), staging));
        for (std::int64_t frame = segment.frames.first; frame <= segment.frames.last; ++frame) {
            run.stopIfCancelled();
            run.must(video.add(store.get(frame, FrameStore::Layer::Picture)));
            run.countFrame();
        }
        run.must(video.finish());
    }
}

} // namespace

void writeFrames(JobRun& run) {
    Reel reel(run);
    refuseSeams(run, reel);
    const Encoding encoding = run.settings.encoding();
    forEachOwnFrame(run, reel, [&](const Segment& segment, std::int64_t frame) {
        const std::string path = outputForFrame(segment.output, segment.numberOf(frame));
        const std::string part = std::to_string(frame);
        if (mayKeepImage(run, path, part))
            return;
        const LightImage light = reel.picture(frame);
        run.must(writeWhole(path,
                            run.settings.format == ExportFormat::Exr
                                ? encodeExr(light, encoding.alpha, run.markFor(part))
                                : run.must(encodePng(encode(light, encoding), run.markFor(part)))));
    });
    for (const Segment& segment : reel.segments())
        warnOfOlderFrames(run, segment);
}

void writeAssembled(JobRun& run) {
    Reel reel(run);
    refuseSeams(run, reel);
    FrameStore store(run, reel);
    if (run.job.shard) {
        forEachOwnFrame(run, reel, [&](const Segment&, std::int64_t frame) { store.keep(frame); });
        return;
    }

    warnOfLosses(run);

    Staging staging;
    run.expect(reel.segments().back().frames.last - reel.segments().front().frames.first + 1);
    if (run.settings.isSheet())
        stageSheets(run, reel, store, staging);
    else
        stageVideos(run, reel, store, staging);
    run.stopIfCancelled();
    run.must(staging.commit());
    store.discard();
}

} // namespace ember
