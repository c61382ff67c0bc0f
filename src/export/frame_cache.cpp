#include "export/frame_cache.h"

#include "export/outputs.h"
#include "io/assets/exr_file.h"
#include "io/assets/png_file.h"
#include "io/files/files.h"
#include "io/files/staged_files.h"

#include <QDir>
#include <fmt/format.h>

namespace ember::exports {

namespace {

constexpr std::size_t maxFrameFileBytes = 2 * io::maxAssetBytes;

} // namespace

FrameCache::FrameCache(JobContext& context, FrameSource& source)
    : context_(context), source_(source),
      passes_(renderedPassesFor(writtenPassesOf(context.settings), context.settings)),
      folder_(context.job.shard || context.job.skipExisting ? frameCacheFolder(context.job) : "") {}

image::Raster FrameCache::get(std::int64_t frame, SheetPass pass) {
    const std::string name = fileNameOf(frame, pass);
    const std::string path = folder_ + '/' + name;
    if (canReuse(name))
        return context_.valueOrThrow(
            io::decodePng(context_.valueOrThrow(io::readFile(path, maxFrameFileBytes))));

    image::Raster raster = source_.renderPass(frame, pass);
    if (!folder_.empty())
        context_.valueOrThrow(io::writeFileCreatingFolder(
            path, io::encodePng(raster, io::PngCompression::Fast, context_.stampFor(name))));
    return raster;
}

PassImages FrameCache::getAll(std::int64_t frame) {
    PassImages images;
    for (const SheetPass pass : passes_)
        images[pass] = get(frame, pass);
    addPackedPass(context_.settings, images);
    return images;
}

void FrameCache::store(std::int64_t frame) {
    for (const SheetPass pass : passes_) {
        if (!canReuse(fileNameOf(frame, pass)))
            get(frame, pass);
    }
}

void FrameCache::discard() const {
    if (folder_.empty())
        return;
    QDir cacheFolder(QString::fromStdString(folder_));
    for (const SheetPass pass : passes_) {
        for (const QString& name :
             cacheFolder.entryList({QString::fromStdString(nameOf(pass) + ".*.png")}, QDir::Files))
            cacheFolder.remove(name);
    }
    QDir().rmdir(cacheFolder.path());

    const QFileInfo output(QString::fromStdString(context_.settings.output));
    for (const QString& name : output.dir().entryList(QDir::Dirs)) {
        if (name.startsWith(output.fileName() + ".frames-"))
            context_.report.warnings.insert(fmt::format(
                "{} has frames from before a change, which were not used; it can be deleted",
                output.dir().filePath(name).toStdString()));
    }
}

std::string FrameCache::fileNameOf(std::int64_t frame, SheetPass pass) {
    return fmt::format("{}.{:04}.png", nameOf(pass), frame);
}

bool FrameCache::canReuse(const std::string& name) const {
    return canReuseImage(context_, folder_ + '/' + name, name);
}

bool canReuseImage(JobContext& context, const std::string& path, std::string_view part) {
    const Result<std::string> bytes =
        context.job.skipExisting ? io::readFile(path, maxFrameFileBytes) : Error{};
    if (!bytes)
        return false;
    if (!io::isExr(*bytes))
        return io::fingerprintOfPng(*bytes) == context.fingerprintFor(part);
    const Result<io::ExrImage> exr = io::decodeExr(*bytes, model::maxImageSide);
    return exr && exr->fingerprint == context.fingerprintFor(part);
}

} // namespace ember::exports
