#pragma once

#include "algo/image/raster.h"
#include "export/reel.h"

namespace ember {

/// The frames of a video or a sheet. A shard, or a job that may be resumed, keeps them on disk just
/// as they will go in, so what is assembled later is the same to the bit.
class FrameStore {
public:
    enum class Layer { Picture, Motion };

    FrameStore(JobRun& run, Reel& reel);

    Raster get(std::int64_t frame, Layer layer);

    /// Makes sure that all its layers are on disk.
    void keep(std::int64_t frame);
    /// Removes the kept frames, and says if there are others from before an edit.
    void discard() const;

private:
    static std::string nameOf(std::int64_t frame, Layer layer);
    bool mayReuse(const std::string& name) const;

    JobRun& run_;
    Reel& reel_;
    std::string folder_; ///< Empty if nothing is kept.
};

/// Whether the job may keep a PNG or OpenEXR file: it is to skip what exists, and the file is whole
/// and has the fingerprint of this `part` of its output.
bool mayKeepImage(JobRun& run, const std::string& path, std::string_view part);

} // namespace ember
