#pragma once

#include "sim/frame.h"

#include <set>

namespace ember {

struct FrameRange {
    std::int64_t first = 0;
    std::int64_t last = 0; ///< Inclusive.

    std::int64_t count() const { return last - first + 1; }
};

/// Frames to PNG files. The command line and the editor's export run the same job.
struct RenderJob {
    DocumentPtr document;
    std::string output; ///< The last run of `#` in its file name stands for the frame number.
    FrameRange frames;
    glm::ivec2 size{1};
};

struct JobObserver {
    std::function<void(std::int64_t framesDone)> progressed = [](std::int64_t) {};
    std::function<bool()> cancelled = [] { return false; };
};

struct JobReport {
    std::int64_t framesDone = 0; ///< Fewer than asked for only if the job was cancelled.
    std::set<std::string> warnings;
};

bool isSequence(const std::string& output);
std::string outputForFrame(const std::string& output, std::int64_t frame);

/// Why the job makes no sense as asked, if it does not.
std::optional<std::string> faultIn(const RenderJob& job);

/// Needs no display, and runs on any thread that has no OpenGL context current.
Result<JobReport> runJob(const RenderJob& job, const JobObserver& observer);

/// What went amiss while simulating a frame, each naming its object.
std::vector<std::string> warningsIn(const Frame& frame);

} // namespace ember
