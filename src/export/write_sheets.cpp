#include "export/writers.h"

#include "export/frame_store.h"
#include "export/outputs.h"
#include "export/sheet_metadata.h"
#include "io/assets/image_file.h"
#include "io/files/staging.h"

#include <fmt/format.h>

#include <bit>
#include <filesystem>

namespace ember {
namespace {

/// The loop uses the requested grid. An intro or an outro uses the same cell size, with as many
/// rows as it needs, and with more columns only if the rows do not fit.
SheetLayout layoutOf(const JobRun& run, const Segment& segment) {
    const ExportSettings& settings = run.settings;
    SheetLayout layout{settings.size(),
                       settings.size() / glm::ivec2(settings.columns, settings.rows),
                       static_cast<int>(settings.columns), static_cast<int>(settings.padding)};
    if (segment.output == settings.output)
        return layout;

    const auto frames = static_cast<int>(segment.frames.count());
    const glm::ivec2 mostCells = largestImageSide / layout.cell;
    layout.columns = std::max(layout.columns, (frames - 1) / mostCells.y + 1);
    if (layout.columns > mostCells.x)
        run.fail(fmt::format("its {} of {} frames does not fit a sheet of {} pixels across; use "
                             "smaller cells or shorter lifetimes",
                             segment.name, frames, largestImageSide));
    layout.size = layout.cell * glm::ivec2(layout.columns, (frames - 1) / layout.columns + 1);
    for (int axis = 0; axis < 2 && settings.powerOfTwo; ++axis)
        layout.size[axis] =
            static_cast<int>(std::bit_ceil(static_cast<unsigned>(layout.size[axis])));
    return layout;
}

void stageImages(JobRun& run, const Segment& segment, const SheetLayout& layout, FrameStore& store,
                 Staging& staging) {
    const ExportSettings& settings = run.settings;
    const std::string motionOutput = withExtension(segment.output, "motion.png");
    const std::string motionPart = segment.name + " motion";
    if (mayKeepImage(run, segment.output, segment.name) &&
        (!settings.motionVectors || mayKeepImage(run, motionOutput, motionPart))) {
        run.report.warnings.insert(segment.output + " is up to date, so it was left as it is");
        return;
    }

    const Encoding encoding = settings.encoding();
    const auto bleed = static_cast<int>(settings.bleed);
    const int margin = std::min(bleed, layout.padding);
    const Raster still = quantise({{1, 1}, {{0.5, 0.5, 0, 1}}}, encoding.bits);
    Raster colors = Raster::filled(layout.size, encoding.bits, glm::u16vec4(0));
    Raster motions = Raster::filled(settings.motionVectors ? layout.size : glm::ivec2(0),
                                    encoding.bits, still.pixels[0]);

    for (std::int64_t i = 0; i < segment.frames.count(); ++i) {
        run.stopIfCancelled();
        Raster frame = store.get(segment.frames.first + i, FrameStore::Layer::Picture);
        if (encoding.alpha == AlphaForm::Straight)
            frame.bleed(bleed);
        colors.paste(frame, layout.cornerOf(i), margin);
        if (settings.motionVectors)
            motions.paste(store.get(segment.frames.first + i, FrameStore::Layer::Motion),
                          layout.cornerOf(i), margin);
        run.countFrame();
    }

    run.must(staging.write(segment.output, run.must(encodePng(colors, run.markFor(segment.name)))));
    if (settings.motionVectors)
        run.must(
            staging.write(motionOutput, run.must(encodePng(motions, run.markFor(motionPart)))));
}

} // namespace

void stageSheets(JobRun& run, Reel& reel, FrameStore& store, Staging& staging) {
    const ExportSettings& settings = run.settings;
    const Rate rate = run.job.document->settings().frames();

    // The metadata is written first, so that an unwritable folder is detected before rendering.
    std::vector<SheetPage> pages;
    for (const Segment& segment : reel.segments()) {
        const std::string image = std::filesystem::path(segment.output).filename();
        pages.push_back({segment.name, image,
                         settings.motionVectors ? withExtension(image, "motion.png") : "",
                         layoutOf(run, segment), segment.frames.count(),
                         settings.loop && segment.output == settings.output});
        run.must(staging.write(withExtension(segment.output, "json"),
                               texturePackerJson(pages.back(), settings, rate, reel.pivot())));
    }
    if (settings.godot != ExportSettings::Godot::None)
        run.must(staging.write(withExtension(settings.output, "tres"),
                               godotSpriteFrames(pages, settings.godot, rate)));

    for (std::size_t i = 0; i < pages.size(); ++i)
        stageImages(run, reel.segments()[i], pages[i].layout, store, staging);
}

} // namespace ember
