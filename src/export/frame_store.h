#pragma once

#include "algo/image/raster.h"
#include "export/reel.h"

namespace ember {

/// Supplies the frames of a video or a sheet. For a shard or a resumable job, it caches them on
/// disk in their final encoding, so that output assembled later is bit-identical.
class FrameStore {
public:
    enum class Layer { Picture, Motion };

    FrameStore(JobRun& run, Reel& reel);

    Raster get(std::int64_t frame, Layer layer);

    /// Ensures that every pass of the frame is on disk.
    void keep(std::int64_t frame);
    /// Removes the cached frames, and warns of any caches left from before an edit.
    void discard() const;

private:
    static std::string nameOf(std::int64_t frame, Layer layer);
    bool mayReuse(const std::string& name) const;

    JobRun& run_;
    Reel& reel_;
    std::string folder_; ///< Empty if nothing is cached.
};

/// Whether an existing PNG or OpenEXR file can be reused: the job skips existing files, and the
/// file is complete and has the fingerprint of this `part` of the output.
bool mayKeepImage(JobRun& run, const std::string& path, std::string_view part);

} // namespace ember
