#include "cli/commands.h"

#include "cli/export_options.h"
#include "cli/progress_bar.h"
#include "core/os/process.h"
#include "core/utf8_path.h"
#include "export/outputs.h"
#include "io/files/collect.h"
#include "kinds/all_kinds.h"

#include <atomic>
#include <csignal>
#include <ostream>

namespace ember::cli {
namespace {

std::atomic<bool> interrupted = false;

/// The first signal lets the job clean up; a second ends the program at once.
void handleInterrupt(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

Result<exports::JobReport> runJobWithProgress(const exports::ExportJob& job,
                                              const Console& console) {
    handleStopSignals(handleInterrupt);
    ignoreFileSizeSignal();
    ProgressBar bar(console.err, console.errIsTerminal);
    return exports::runJob(job,
                           {[&](std::int64_t done, std::int64_t total) { bar.show(done, total); },
                            [] { return interrupted.load(); }});
}

} // namespace

ExitCode runExport(const std::string& command, const Arguments& arguments, const Console& console) {
    const model::DocumentPtr document = openScene(arguments, console);
    if (!document)
        return ExitCode::Failure;
    const Result<exports::ExportJob> job = parseExportJob(command, arguments, document);
    if (!job)
        return reportBadUsage(console, job.error().message);

    const Result<exports::JobReport> report = runJobWithProgress(*job, console);
    if (!report)
        return reportFailure(console, report.error());
    if (report->readError)
        return reportReadFailure(console, *report->readError);
    for (const std::string& warning : report->warnings)
        printWarning(console, {{}, {}, warning}, arguments.scene);
    if (report->cancelled)
        return reportFailure(console,
                             {job->settings.output,
                              {},
                              job->settings.isImageSequence()
                                  ? "cancelled; --skip-existing resumes after the finished frames"
                                  : "cancelled; any earlier file is unchanged"});
    if (job->shard && !job->settings.isImageSequence())
        console.err << "Kept in " << report->cacheFolder
                    << ". To assemble, run this with --skip-existing in place of --shard.\n";
    return ExitCode::Success;
}

ExitCode runCollect(const Arguments& arguments, const Console& console) {
    const model::DocumentPtr document = openScene(arguments, console);
    if (!document)
        return ExitCode::Failure;

    const std::string scene =
        pathToUtf8(pathFromUtf8(arguments.output) / pathFromUtf8(arguments.scene).filename());
    const Result<std::vector<std::string>> warnings =
        io::collectScene(*document, kinds::allKinds(), scene);
    if (!warnings)
        return reportFailure(console, warnings.error());
    for (const std::string& warning : *warnings)
        printWarning(console, {{}, {}, warning}, arguments.scene);
    console.out << scene << '\n';
    return ExitCode::Success;
}

} // namespace ember::cli
