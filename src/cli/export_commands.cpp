#include "cli/commands.h"

#include "cli/export_options.h"
#include "cli/progress_bar.h"
#include "export/outputs.h"
#include "io/files/collect.h"

#include <atomic>
#include <csignal>
#include <filesystem>
#include <ostream>

namespace ember {
namespace {

std::atomic<bool> interrupted = false;

/// The first signal lets the job clean up; a second ends the program at once.
void noteInterruption(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

Result<JobReport> runWatched(const ExportJob& job, const Console& console) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, noteInterruption) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }

    // Exceeding the file size limit then fails like a full disk, instead of killing the program.
    std::signal(SIGXFSZ, SIG_IGN);
    ProgressBar bar(console.err, console.errIsTerminal);
    return runJob(job, {[&](std::int64_t done, std::int64_t total) { bar.show(done, total); },
                        [] { return interrupted.load(); }});
}

} // namespace

Exit runExport(const std::string& command, const Arguments& arguments, const Console& console) {
    const DocumentPtr document = openScene(arguments, console);
    if (!document)
        return Exit::Failed;
    const Result<ExportJob> job = jobFor(command, arguments, document);
    if (!job)
        return badUsage(console, job.error().cause);

    const Result<JobReport> report = runWatched(*job, console);
    if (!report)
        return failed(console, report.error());
    if (report->readError)
        return failedToRead(console, *report->readError);
    for (const std::string& warning : report->warnings)
        warn(console, {{}, {}, warning}, arguments.scene);
    if (report->cancelled)
        return failed(console, {job->settings.output,
                                {},
                                job->settings.isFrames()
                                    ? "cancelled; --skip-existing resumes after the finished frames"
                                    : "cancelled; any earlier file is unchanged"});
    if (job->shard && !job->settings.isFrames())
        console.err << "Kept in " << keptFramesFolder(*job)
                    << ". To assemble, run this with --skip-existing in place of --shard.\n";
    return Exit::Done;
}

Exit runCollect(const Arguments& arguments, const Console& console) {
    const DocumentPtr document = openScene(arguments, console);
    if (!document)
        return Exit::Failed;

    const std::string scene =
        std::filesystem::path(arguments.output) / std::filesystem::path(arguments.scene).filename();
    const Result<std::vector<std::string>> warnings = collectScene(*document, scene);
    if (!warnings)
        return failed(console, warnings.error());
    for (const std::string& warning : *warnings)
        warn(console, {{}, {}, warning}, arguments.scene);
    console.out << scene << '\n';
    return Exit::Done;
}

} // namespace ember
