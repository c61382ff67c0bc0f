#pragma once

#include "algo/image/raster.h"
#include "export/frame_source.h"

namespace ember::exports {

/// Supplies the frames of a video or a sheet. For a shard or a resumable job, it caches them on
/// disk in their final encoding, so that output assembled later is bit-identical.
class FrameCache {
public:
    FrameCache(JobContext& context, FrameSource& source);

    image::Raster get(std::int64_t frame, SheetPass pass);

    /// Every pass that the job writes, and any that those are made from.
    PassImages getAll(std::int64_t frame);

    /// Ensures that every pass of the frame is on disk.
    void store(std::int64_t frame);
    /// Removes the cached frames, and warns of any caches left from before an edit.
    void discard() const;

private:
    static std::string fileNameOf(std::int64_t frame, SheetPass pass);
    bool canReuse(const std::string& name) const;

    JobContext& context_;
    FrameSource& source_;
    std::set<SheetPass> passes_;
    std::string folder_; ///< Empty if nothing is cached.
};

/// Whether an existing PNG or OpenEXR file can be reused: the job skips existing files, and the
/// file is complete and has the fingerprint of this `part` of the output.
bool canReuseImage(JobContext& context, const std::string& path, std::string_view part);

} // namespace ember::exports
