#pragma once

#include "export/job.h"
#include "sim/simulation.h"

namespace ember {

/// Thrown to unwind a job that failed or was cancelled. It never leaves this folder.
struct JobStopped {
    Error error;
};

/// The state that the stages of a running job share.
class JobRun {
public:
    JobRun(const ExportJob& running, const JobObserver& watching)
        : job(running), settings(running.settings), observer(watching) {}

    const ExportJob& job;
    const ExportSettings& settings;
    const JobObserver& observer;
    JobReport report;

    [[noreturn]] void fail(const std::string& cause) const;
    void stopIfCancelled() const;

    /// Aborts the job, unless it allows placeholders.
    void noteReadError(const Error& error);

    /// Returns the job's fingerprint combined with the name of one `part` of its output.
    std::string fingerprintFor(std::string_view part);

    /// Returns the fingerprint to write into `part`, or an empty string once the output may contain
    /// a placeholder.
    std::string markFor(std::string_view part) {
        return hasPlaceholders_ ? "" : fingerprintFor(part);
    }

    /// Returns the value, or aborts the job. An error with no file is attributed to the output.
    template <class T>
    T must(Result<T> result) const {
        if (!result && result.error().file.empty())
            fail(result.error().cause);
        if (!result)
            throw JobStopped{result.error()};
        return std::move(*result);
    }

    /// Evaluates a frame and records its warnings. An object that is not exported keeps only its
    /// pose and light.
    Frame frameAt(Simulation& simulation, Ticks time);

    void expect(std::int64_t frames);
    void countFrame();

private:
    void leaveOutUnexported(FrameObject& object, bool isOnClear) const;

    std::int64_t total_ = 0;
    std::optional<std::uint64_t> fingerprint_;
    bool hasPlaceholders_ = false;
};

} // namespace ember
