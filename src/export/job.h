#pragma once

#include "core/result.h"
#include "model/document.h"

#include <set>

namespace ember {

/// Every `count`th frame. Indices are taken modulo the count, so they may start at 0 or at 1.
struct FrameShard {
    std::int64_t index = 0;
    std::int64_t count = 1;

    bool holds(std::int64_t frame) const { return (frame - index) % count == 0; }
};

/// One export. The command line and the editor run the same.
struct ExportJob {
    /// Fills in the frames, grid and size that `asked` leaves open.
    ExportJob(DocumentPtr from, ExportSettings asked);

    DocumentPtr document;
    ExportSettings settings;

    /// A shard of a video or a sheet only keeps its frames, for a later job to assemble.
    std::optional<FrameShard> shard;
    bool skipExisting = false;

    /// Goes on with placeholders for files that cannot be read, which otherwise fail the job.
    bool allowMissing = false;

    /// Whether the object is exported, and does not just act on those that are.
    bool includes(const ObjectId& id) const;
};

struct JobObserver {
    std::function<void(std::int64_t done, std::int64_t total)> progressed = [](auto, auto) {};
    std::function<bool()> cancelled = [] { return false; };
};

struct JobReport {
    bool cancelled = false;
    std::optional<Error> readError; ///< A file that could not be read has stopped the job.
    std::int64_t framesDone = 0;
    std::set<std::string> warnings;
};

/// Why the job makes no sense as asked, or would destroy a file.
std::optional<std::string> faultIn(const ExportJob& job);

/// Needs no display, and runs on any thread that has no OpenGL context current. A file gets its
/// name only once it is whole, so a job that fails or is cancelled spoils nothing.
Result<JobReport> runJob(const ExportJob& job, const JobObserver& observer);

} // namespace ember
