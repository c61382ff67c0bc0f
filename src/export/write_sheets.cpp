#include "export/writers.h"

#include "export/frame_cache.h"
#include "export/outputs.h"
#include "export/sheet_metadata.h"
#include "io/assets/png_file.h"
#include "io/files/staged_files.h"

#include <fmt/format.h>

#include <bit>
#include <filesystem>

namespace ember::exports {
namespace {

/// The loop uses the requested grid. An intro or an outro uses the same cell size, with as many
/// rows as it needs, and with more columns only if the rows do not fit.
SheetLayout sheetLayoutOf(const JobContext& context, const OutputSegment& segment) {
    const model::ExportSettings& settings = context.settings;
    SheetLayout layout{settings.size(),
                       settings.size() / glm::ivec2(settings.columns, settings.rows),
                       static_cast<int>(settings.columns), static_cast<int>(settings.padding)};
    if (segment.output == settings.output)
        return layout;

    const auto frames = static_cast<int>(segment.frames.count());
    const glm::ivec2 maxCells = model::maxImageSide / layout.cell;
    layout.columns = std::max(layout.columns, (frames - 1) / maxCells.y + 1);
    if (layout.columns > maxCells.x)
        context.fail(
            fmt::format("its {} of {} frames does not fit a sheet of {} pixels across; use "
                        "smaller cells or shorter lifetimes",
                        segment.name, frames, model::maxImageSide));
    layout.size = layout.cell * glm::ivec2(layout.columns, (frames - 1) / layout.columns + 1);
    for (int axis = 0; axis < 2 && settings.powerOfTwo; ++axis)
        layout.size[axis] =
            static_cast<int>(std::bit_ceil(static_cast<unsigned>(layout.size[axis])));
    return layout;
}

void stageSheetImages(JobContext& context, const OutputSegment& segment, const SheetLayout& layout,
                      FrameCache& cache, io::StagedFiles& staging) {
    const model::ExportSettings& settings = context.settings;
    const std::string motionOutput = withExtension(segment.output, "motion.png");
    const std::string motionPart = segment.name + " motion";
    if (canReuseImage(context, segment.output, segment.name) &&
        (!settings.motionVectors || canReuseImage(context, motionOutput, motionPart))) {
        context.report.warnings.insert(segment.output + " is up to date, so it was left as it is");
        return;
    }

    const image::PixelEncoding encoding = settings.encoding();
    const auto bleed = static_cast<int>(settings.bleed);
    const int margin = std::min(bleed, layout.padding);
    const image::Raster zeroMotion = image::quantise({{1, 1}, {{0.5, 0.5, 0, 1}}}, encoding.bits);
    image::Raster colors = image::Raster::filled(layout.size, encoding.bits, glm::u16vec4(0));
    image::Raster motions = image::Raster::filled(
        settings.motionVectors ? layout.size : glm::ivec2(0), encoding.bits, zeroMotion.pixel(0));

    for (std::int64_t i = 0; i < segment.frames.count(); ++i) {
        context.throwIfCancelled();
        image::Raster frame = cache.get(segment.frames.first + i, FrameCache::Pass::Color);
        if (encoding.alpha == image::AlphaEncoding::Straight)
            frame.dilateColors(bleed);
        colors.paste(frame, layout.cornerOf(i), margin);
        if (settings.motionVectors)
            motions.paste(cache.get(segment.frames.first + i, FrameCache::Pass::Motion),
                          layout.cornerOf(i), margin);
        context.advanceProgress();
    }

    context.valueOrThrow(
        staging.write(segment.output, io::encodePng(colors, io::PngCompression::Small,
                                                    context.stampFor(segment.name))));
    if (settings.motionVectors)
        context.valueOrThrow(
            staging.write(motionOutput, io::encodePng(motions, io::PngCompression::Small,
                                                      context.stampFor(motionPart))));
}

} // namespace

void stageSheets(JobContext& context, FrameSource& source, FrameCache& cache,
                 io::StagedFiles& staging) {
    const model::ExportSettings& settings = context.settings;
    const Rate rate = context.job.document->settings().frameRate();

    // The metadata is written first, so that an unwritable folder is detected before rendering.
    std::vector<SheetPage> pages;
    for (const OutputSegment& segment : source.segments()) {
        const std::string image = std::filesystem::path(segment.output).filename();
        pages.push_back({segment.name, image,
                         settings.motionVectors ? withExtension(image, "motion.png") : "",
                         sheetLayoutOf(context, segment), segment.frames.count(),
                         settings.loop && segment.output == settings.output});
        context.valueOrThrow(
            staging.write(withExtension(segment.output, "json"),
                          texturePackerJson(pages.back(), settings, rate, source.pivot())));
    }
    if (settings.godot != model::ExportSettings::GodotVersion::None)
        context.valueOrThrow(staging.write(withExtension(settings.output, "tres"),
                                           godotSpriteFrames(pages, settings.godot, rate)));

    for (std::size_t i = 0; i < pages.size(); ++i)
        stageSheetImages(context, source.segments()[i], pages[i].layout, cache, staging);
}

} // namespace ember::exports
