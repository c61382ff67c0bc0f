#include "export/frame_store.h"

#include "export/outputs.h"
#include "io/assets/exr_file.h"
#include "io/assets/image_file.h"
#include "io/files/files.h"
#include "io/files/staging.h"

#include <QDir>
#include <fmt/format.h>

namespace ember {

namespace {

constexpr std::size_t largestFrameBytes = 2 * largestAssetBytes;

} // namespace

FrameStore::FrameStore(JobRun& run, Reel& reel)
    : run_(run), reel_(reel),
      folder_(run.job.shard || run.job.skipExisting ? keptFramesFolder(run.job) : "") {}

Raster FrameStore::get(std::int64_t frame, Layer layer) {
    const std::string name = nameOf(frame, layer);
    const std::string path = folder_ + '/' + name;
    if (mayReuse(name))
        return run_.must(decodePng(run_.must(readFile(path, largestFrameBytes))));

    const Encoding encoding = run_.settings.encoding();
    Raster raster = layer == Layer::Picture ? encode(reel_.picture(frame), encoding)
                                            : quantise(reel_.motion(frame), encoding.bits);
    if (!folder_.empty())
        run_.must(writeWhole(path, run_.must(encodePng(raster, run_.markFor(name)))));
    return raster;
}

void FrameStore::keep(std::int64_t frame) {
    for (const Layer layer : {Layer::Picture, Layer::Motion}) {
        if ((layer == Layer::Picture || run_.settings.motionVectors) &&
            !mayReuse(nameOf(frame, layer)))
            get(frame, layer);
    }
}

void FrameStore::discard() const {
    if (folder_.empty())
        return;
    QDir kept(QString::fromStdString(folder_));
    for (const QString& name : kept.entryList({"color.*.png", "motion.*.png"}, QDir::Files))
        kept.remove(name);
    QDir().rmdir(kept.path());

    const QFileInfo output(QString::fromStdString(run_.settings.output));
    for (const QString& name : output.dir().entryList(QDir::Dirs)) {
        if (name.startsWith(output.fileName() + ".frames-"))
            run_.report.warnings.insert(fmt::format(
                "{} has frames from before a change, which were not used; it can be deleted",
                output.dir().filePath(name).toStdString()));
    }
}

std::string FrameStore::nameOf(std::int64_t frame, Layer layer) {
    return fmt::format("{}.{:04}.png", layer == Layer::Picture ? "color" : "motion", frame);
}

bool FrameStore::mayReuse(const std::string& name) const {
    return mayKeepImage(run_, folder_ + '/' + name, name);
}

bool mayKeepImage(JobRun& run, const std::string& path, std::string_view part) {
    const Result<std::string> bytes =
        run.job.skipExisting ? readFile(path, largestFrameBytes) : Error{};
    if (!bytes)
        return false;
    if (!isExr(*bytes))
        return fingerprintOfPng(*bytes) == run.fingerprintFor(part);
    const Result<ExrPicture> exr = decodeExr(*bytes, largestImageSide);
    return exr && exr->fingerprint == run.fingerprintFor(part);
}

} // namespace ember
