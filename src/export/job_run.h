#pragma once

#include "export/job.h"
#include "sim/simulation.h"

namespace ember {

/// Unwinds a job that failed or was cancelled. It never leaves this folder.
struct JobStopped {
    Error error;
};

/// A job under way: what its stages share.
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

    /// Stops the job, unless it allows placeholders.
    void noteReadError(const Error& error);

    /// The job's fingerprint, made particular to one `part` of its output.
    std::string fingerprintFor(std::string_view part);

    /// The same, to mark that part with; empty once a placeholder may be in it.
    std::string markFor(std::string_view part) {
        return hasPlaceholders_ ? "" : fingerprintFor(part);
    }

    /// The value, or else the job stops. An error that names no file is the output's.
    template <class T>
    T must(Result<T> result) const {
        if (!result && result.error().file.empty())
            fail(result.error().cause);
        if (!result)
            throw JobStopped{result.error()};
        return std::move(*result);
    }

    /// Notes the frame's warnings. An object that is not exported keeps only its pose and light.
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
