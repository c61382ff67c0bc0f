#include "cli/jobs/frame_store.h"

#include "cli/jobs/outputs.h"
#include "io/files.h"
#include "io/image_file.h"
#include "io/staging.h"

#include <fmt/format.h>

#include <filesystem>

namespace ember {

FrameStore::FrameStore(JobRun& run, Reel& reel)
    : run_(run), reel_(reel),
      folder_(run.job.shard || run.job.skipExisting ? keptFramesFolder(run.job) : "") {}

bool FrameStore::hasKeptFrames() const {
    return fileExists(folder_);
}

Raster FrameStore::get(std::int64_t frame, Layer layer) {
    const std::string path = pathOf(frame, layer);
    const Encoding encoding = run_.settings.encoding();
    if (mayReuse(path)) {
        // One that is spoilt is just made again.
        const Result<std::string> bytes = readFile(path, 2 * largestAssetBytes);
        Result<Raster> kept = bytes ? decodePng(*bytes) : bytes.error();
        if (kept && kept->size == frameSizeOf(run_.settings) && kept->bits == encoding.bits)
            return std::move(*kept);
    }

    Raster raster = layer == Layer::Picture ? encode(reel_.picture(frame), encoding)
                                            : quantise(reel_.motion(frame), encoding.bits);
    if (!folder_.empty())
        run_.must(writeWhole(path, run_.must(encodePng(raster))));
    return raster;
}

void FrameStore::keep(std::int64_t frame) {
    for (const Layer layer : {Layer::Picture, Layer::Motion}) {
        if ((layer == Layer::Picture || run_.settings.motionVectors) &&
            !mayReuse(pathOf(frame, layer)))
            get(frame, layer);
    }
}

void FrameStore::discard() const {
    if (std::error_code ignored; !folder_.empty())
        std::filesystem::remove_all(folder_, ignored);
}

std::string FrameStore::pathOf(std::int64_t frame, Layer layer) const {
    return fmt::format("{}/{}.{:04}.png", folder_, layer == Layer::Picture ? "color" : "motion",
                       frame);
}

bool FrameStore::mayReuse(const std::string& path) const {
    return run_.job.skipExisting && fileExists(path);
}

} // namespace ember
