#pragma once

#include "core/result.h"
#include "model/document.h"
#include "sim/view.h"

#include <set>

namespace ember::exports {

/// One task's part of a job: every `count`th frame. The index is taken modulo the count, so it may
/// start at 0 or at 1.
struct FrameShard {
    std::int64_t index = 0;
    std::int64_t count = 1;

    bool contains(std::int64_t frame) const { return (frame - index) % count == 0; }
};

/// One export. The command line and the editor run the same jobs.
struct ExportJob {
    /// Fills in the frame range, grid and size where `requested` leaves them unset.
    ExportJob(model::DocumentPtr scene, model::ExportSettings requested);

    model::DocumentPtr document;
    model::ExportSettings settings;

    /// A shard of a video or a sheet only caches its frames, for a later job to assemble.
    std::optional<FrameShard> shard;
    bool skipExisting = false;

    /// Continues with placeholders for unreadable files, which otherwise fail the job.
    bool allowMissing = false;

    /// Whether the object is exported, as opposed to only influencing exported objects.
    bool includes(const model::ObjectId& id) const;
    bool isPixelArt() const { return settings.pixelArt || document->settings().pixelArt.isEnabled; }

    /// The same job over a range that trimming has found. A grid that was left unset is fitted to
    /// it.
    ExportJob trimmedTo(FrameRange frames) const;

    /// The settings before the unset ones were filled in.
    const model::ExportSettings& requested() const { return requested_; }

private:
    model::ExportSettings requested_;
};

/// Callbacks through which a job reports progress and polls for cancellation.
struct JobObserver {
    std::function<void(std::int64_t done, std::int64_t total)> onProgress = [](auto, auto) {};
    std::function<bool()> isCancelled = [] { return false; };
};

/// The outcome of a job that finished, was cancelled, or stopped at an unreadable file.
struct JobReport {
    bool cancelled = false;
    std::optional<Error> readError; ///< Set if an unreadable file stopped the job.
    std::int64_t framesDone = 0;
    std::set<std::string> warnings;
    FrameRange frames;             ///< After any trimming.
    std::optional<sim::View> view; ///< Of a sheet's first frame.
    std::string cacheFolder;       ///< Where a shard has kept its frames.
};

/// Returns the reason if the job is invalid or would overwrite a protected file.
std::optional<std::string> validateJob(const ExportJob& job);

/// The part of `validateJob` that other settings could put right, whatever the scene holds.
std::optional<std::string> validateSettings(const ExportJob& job);

/// Runs the job. It needs no display, and runs on any thread with no current OpenGL context. Each
/// file gets its final name only when complete, so a failed or cancelled job damages nothing.
Result<JobReport> runJob(const ExportJob& job, const JobObserver& observer);

} // namespace ember::exports
