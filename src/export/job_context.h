#pragma once

#include "export/job.h"
#include "sim/seekable_simulation.h"

namespace ember::exports {

/// Thrown to unwind a job that failed or was cancelled. It never leaves this folder.
struct JobAborted {
    Error error;
};

/// The state that the stages of a running job share.
class JobContext {
public:
    JobContext(const ExportJob& exportJob, const JobObserver& jobObserver)
        : job(exportJob), settings(exportJob.settings), observer(jobObserver) {}

    const ExportJob& job;
    const model::ExportSettings& settings;
    const JobObserver& observer;
    JobReport report;

    [[noreturn]] void fail(const std::string& cause) const;
    void throwIfCancelled() const;

    /// Aborts the job, unless it allows placeholders.
    void handleReadError(const Error& error);

    /// Returns the job's fingerprint combined with the name of one `part` of its output.
    std::string fingerprintFor(std::string_view part);

    /// Returns the fingerprint to write into `part`, or an empty string once the output may contain
    /// a placeholder.
    std::string stampFor(std::string_view part) {
        return hasPlaceholders_ ? "" : fingerprintFor(part);
    }

    /// Returns the value, or aborts the job. An error with no file is attributed to the output.
    template <class T>
    T valueOrThrow(Result<T> result) const {
        if (!result && result.error().file.empty())
            fail(result.error().message);
        if (!result)
            throw JobAborted{result.error()};
        return std::move(*result);
    }

    /// Evaluates a frame and records its warnings. An object that is not exported keeps only its
    /// pose and light.
    sim::Frame frameAt(sim::SeekableSimulation& simulation, Ticks time);

    /// The same, into a frame that may be recycled.
    void writeFrame(sim::SeekableSimulation& simulation, Ticks time, sim::Frame& frame);

    void beginProgress(std::int64_t frames);
    void advanceProgress();

private:
    void stripUnexported(sim::FrameObject& object, bool isBackgroundTransparent) const;

    std::int64_t totalFrames_ = 0;
    std::optional<std::uint64_t> fingerprint_;
    bool hasPlaceholders_ = false;
};

} // namespace ember::exports
