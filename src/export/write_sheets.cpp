#include "export/writers.h"

#include "core/utf8_path.h"
#include "export/frame_cache.h"
#include "export/outputs.h"
#include "export/sheet_metadata.h"
#include "io/assets/png_file.h"
#include "io/files/staged_files.h"

#include <fmt/format.h>

#include <bit>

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

/// Spreading colour under transparent pixels would spoil a palette, and data in alpha.
bool bleedsColor(const JobContext& context, SheetPass pass) {
    return pass == SheetPass::SixWayA ||
           (pass == SheetPass::Color && !context.job.isPixelArt() &&
            context.settings.encoding().alpha == image::AlphaEncoding::Straight);
}

/// Map B takes its coverage from map A, so it bleeds as that does.
void bleedSixWayB(const image::Raster& mapA, int bleed, image::Raster& mapB) {
    const auto copyAlpha = [](const image::Raster& from, image::Raster& to) {
        for (std::size_t i = 0; i < to.pixelCount(); ++i)
            to.setPixel(i, {glm::u16vec3(to.pixel(i)), from.pixel(i).a});
    };
    const image::Raster original = mapB;
    copyAlpha(mapA, mapB);
    mapB.dilateColors(bleed);
    copyAlpha(original, mapB);
}

PassImages emptySheets(const model::ExportSettings& settings, glm::ivec2 size) {
    const int bits = settings.encoding().bits;
    const std::vector<SheetPass> written = writtenPassesOf(settings);
    PassImages pixels;
    for (const SheetPass pass : renderedPassesFor(written, settings))
        pixels[pass] = image::quantise({{1, 1}, {emptyValueOf(pass)}}, bits);
    addPackedPass(settings, pixels);

    PassImages sheets;
    for (const SheetPass pass : written)
        sheets[pass] = image::Raster::filled(size, bits, pixels.at(pass).pixel(0));
    return sheets;
}

void stageSheetImages(JobContext& context, const OutputSegment& segment, const SheetLayout& layout,
                      FrameCache& cache, io::StagedFiles& staging) {
    const auto partOf = [&](SheetPass pass) {
        return pass == SheetPass::Color ? segment.name : segment.name + ' ' + nameOf(pass);
    };
    if (std::ranges::all_of(writtenPassesOf(context.settings), [&](SheetPass pass) {
            return canReuseImage(context, pathOf(pass, segment.output), partOf(pass));
        })) {
        context.report.warnings.insert(segment.output + " is up to date, so it was left as it is");
        return;
    }

    const auto bleed = static_cast<int>(context.settings.bleed);
    PassImages sheets = emptySheets(context.settings, layout.size);
    for (std::int64_t i = 0; i < segment.frames.count(); ++i) {
        context.throwIfCancelled();
        PassImages frames = cache.getAll(segment.frames.first + i);
        for (auto& [pass, sheet] : sheets) {
            if (bleedsColor(context, pass))
                frames.at(pass).dilateColors(bleed);
            else if (pass == SheetPass::SixWayB)
                bleedSixWayB(frames.at(SheetPass::SixWayA), bleed, frames.at(pass));
            sheet.paste(frames.at(pass), layout.cornerOf(i), std::min(bleed, layout.padding));
        }
        context.advanceProgress();
    }

    for (const auto& [pass, sheet] : sheets)
        context.valueOrThrow(staging.write(
            pathOf(pass, segment.output),
            io::encodePng(sheet, io::PngCompression::Small, context.stampFor(partOf(pass)))));
}

} // namespace

void stageSheets(JobContext& context, FrameSource& source, FrameCache& cache,
                 io::StagedFiles& staging) {
    const model::ExportSettings& settings = context.settings;
    const Rate rate = settings.resample ? Rate(source.timing().perSecond())
                                        : context.job.document->settings().frameRate();
    const sim::View view = context.report.view.emplace(source.firstView());
    const glm::dvec2 size = frameSizeOf(settings);
    const glm::dvec2 pivot =
        view.project(glm::dvec3(0), size.x / size.y) * glm::dvec2(0.5, -0.5) + 0.5;

    // The metadata is written first, so that an unwritable folder is detected before the frames are
    // rendered.
    std::vector<SheetPage> pages;
    for (const OutputSegment& segment : source.segments()) {
        const std::string image = pathToUtf8(pathFromUtf8(segment.output).filename());
        pages.push_back(
            {segment.name, image,

             sheetLayoutOf(context, segment), segment.frames.count(),
             settings.loop && segment.output == settings.output,
             settings.depthPass || settings.packing == model::ExportSettings::Packing::Custom
                 ? source.depthRange()
                 : glm::dvec2(0)});
        context.valueOrThrow(staging.write(withExtension(segment.output, "json"),
                                           texturePackerJson(pages.back(), settings, rate, pivot)));
    }
    if (settings.godot != model::ExportSettings::GodotVersion::None)
        context.valueOrThrow(staging.write(withExtension(settings.output, "tres"),
                                           godotSpriteFrames(pages, settings.godot, rate)));

    for (std::size_t i = 0; i < pages.size(); ++i)
        stageSheetImages(context, source.segments()[i], pages[i].layout, cache, staging);
}

} // namespace ember::exports
