#pragma once

#include "algo/raster.h"
#include "cli/jobs/reel.h"

namespace ember {

/// The frames of a video or a sheet. A shard, or a job that may be resumed, keeps them on disk just
/// as they will go in, so what is assembled later is the same to the bit.
class FrameStore {
public:
    enum class Layer { Picture, Motion };

    FrameStore(JobRun& run, Reel& reel);

    bool hasKeptFrames() const;
    Raster get(std::int64_t frame, Layer layer);

    /// Makes sure that all its layers are on disk.
    void keep(std::int64_t frame);
    void discard() const;

private:
    std::string pathOf(std::int64_t frame, Layer layer) const;
    bool mayReuse(const std::string& path) const;

    JobRun& run_;
    Reel& reel_;
    std::string folder_; ///< Empty if nothing is kept.
};

} // namespace ember
