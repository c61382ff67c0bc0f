#include "cli/farm.h"

#include "cli/export_options.h"
#include "core/os/process.h"
#include "core/text.h"
#include "core/utf8_path.h"
#include "io/assets/asset_loader.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "io/files/staged_files.h"

#include <QDateTime>
#include <QProcess>
#include <fmt/format.h>

#include <ostream>

namespace ember::cli {
namespace {

using ArgumentList = std::vector<std::string>;

constexpr std::int64_t defaultShardCount = 16;

/// Slurm's default `MaxArraySize` is 1001, which allows indices up to this.
constexpr std::int64_t maxArrayTasks = 1000;

/// The batch scripts of one job. No file name appears in a `#SBATCH` line, where Slurm has its own
/// quoting rules. The scripts open their own logs, since Slurm would read a `%` in the working
/// folder's name as a pattern.
struct SlurmScripts {
    std::string frames;
    std::string assembly; ///< Empty for a sequence.
};

/// A grid that the user left unset stays so with trimming, since each task fits it to the frames
/// that are visible. So does the size that follows from it.
model::ExportSettings taskSettingsOf(const exports::ExportJob& job) {
    model::ExportSettings settings = job.settings;
    const model::ExportSettings& requested = job.requested();
    if (!settings.isSheet() || !settings.trim || requested.columns > 0 || requested.rows > 0)
        return settings;

    settings.columns = settings.rows = 0;
    if (requested.width == 0 && requested.height == 0)
        settings.width = settings.height = 0;
    return settings;
}

/// `scene` holds the arguments that name the scene file and override its properties.
SlurmScripts buildSlurmScripts(const exports::ExportJob& job, const ArgumentList& scene,
                               const Arguments& arguments) {
    ArgumentList args{programPath(), commandFor(job.settings.format)};
    args.insert(args.end(), scene.begin(), scene.end());
    for (const std::string& word : toArguments(taskSettingsOf(job)))
        args.push_back(word);
    if (job.allowMissing)
        args.emplace_back("--allow-missing");
    if (arguments.threads > 0)
        args.insert(args.end(), {"--threads", std::to_string(arguments.threads)});
    std::transform(args.begin(), args.end(), args.begin(), shellQuote);
    const std::string command = fmt::format("exec {}", fmt::join(args, " "));

    const std::int64_t shards =
        std::min({arguments.shards > 0 ? arguments.shards : defaultShardCount,
                  job.settings.frameRange().count(), maxArrayTasks});
    SlurmScripts scripts;
    scripts.frames = fmt::format("#!/bin/sh\n"
                                 "#SBATCH --job-name=emberline-frames\n"
                                 "#SBATCH --array=1-{0}\n"
                                 "#SBATCH --output=/dev/null\n"
                                 "#SBATCH --cpus-per-task={1}\n"
                                 "exec >\"frames-$SLURM_ARRAY_TASK_ID.log\" 2>&1\n"
                                 "{2} --shard \"$SLURM_ARRAY_TASK_ID/{0}\"{3}\n",
                                 shards, std::max(arguments.threads, 1), command,
                                 job.skipExisting ? " --skip-existing" : "");
    if (!job.settings.isImageSequence())
        scripts.assembly = fmt::format("#!/bin/sh\n"
                                       "#SBATCH --job-name=emberline-assemble\n"
                                       "#SBATCH --output=/dev/null\n"
                                       "#SBATCH --kill-on-invalid-dep=yes\n"
                                       "exec >assemble.log 2>&1\n"
                                       "{} --skip-existing\n",
                                       command);
    return scripts;
}

void printScripts(const exports::ExportJob& job, const Arguments& arguments,
                  const Console& console) {
    ArgumentList scene{pathToUtf8(std::filesystem::absolute(pathFromUtf8(arguments.scene)))};
    for (const std::string& assignment : arguments.overrides)
        scene.push_back("--set=" + assignment);
    const SlurmScripts scripts = buildSlurmScripts(job, scene, arguments);
    console.out << scripts.frames;
    for (const std::string& option : arguments.sbatchOptions)
        console.out << "# Submit with " << inQuotes(option) << '\n';
    if (!scripts.assembly.empty())
        console.out << '\n'
                    << scripts.assembly
                    << "# Submit this with --dependency=afterok:ID, where ID is the array's.\n";
}

/// Runs `sbatch` and returns the Slurm job's id. With `--wait`, a job that fails is an error.
Result<std::string> submitScript(const std::string& folder, const std::string& script,
                                 ArgumentList options) {
    options.insert(options.end(), {"--parsable", script});
    QStringList args;
    for (const std::string& option : options)
        args.append(QString::fromStdString(option));

    QProcess sbatch;
    sbatch.setWorkingDirectory(QString::fromStdString(folder));
    sbatch.start("sbatch", args, QIODevice::ReadOnly);
    if (!sbatch.waitForStarted())
        return Error{{},
                     {},
                     "needs Slurm's sbatch program, which could not be started; run this "
                     "on a cluster, or see the scripts with --dry-run"};
    sbatch.waitForFinished(-1);
    const std::string id = split(sbatch.readAllStandardOutput().trimmed().toStdString(), ';')[0];
    if (sbatch.exitStatus() == QProcess::NormalExit && sbatch.exitCode() == 0)
        return id;
    if (!id.empty())
        return Error{{}, {}, fmt::format("job {} failed; its logs are in {}", id, folder)};
    return Error{{}, {}, "was refused: " + sbatch.readAllStandardError().trimmed().toStdString()};
}

/// The jobs render a copy of the scene, so the original can be edited while they are queued.
Result<> submitJobs(const exports::ExportJob& job, const Arguments& arguments,
                    const Console& console) {
    const std::string folder =
        fmt::format("{}/emberline-farm/{}", io::folderOf(job.settings.output),
                    QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss.zzz").toStdString());
    const std::string scene = folder + "/scene.ember.json";
    const SlurmScripts scripts = buildSlurmScripts(job, {scene}, arguments);
    Result<> written = io::writeFileCreatingFolder(folder + "/frames.sh", scripts.frames);
    if (written && !scripts.assembly.empty())
        written = io::writeFileCreatingFolder(folder + "/assemble.sh", scripts.assembly);
    if (written)
        written = io::saveScene(*job.document, scene);
    if (!written)
        return written;

    ArgumentList options = arguments.sbatchOptions;
    if (arguments.wait)
        options.emplace_back("--wait");
    const Result<std::string> frames = submitScript(folder, "frames.sh", options);
    if (!frames)
        return frames.error().withFile(job.settings.output);
    console.out << "frames: " << *frames << std::endl;

    if (!scripts.assembly.empty()) {
        options.push_back("--dependency=afterok:" + *frames);
        const Result<std::string> assembly = submitScript(folder, "assemble.sh", options);
        if (!assembly)
            return assembly.error().withFile(job.settings.output);
        console.out << "assemble: " << *assembly << '\n';
    }
    console.out << "logs: " << folder << '\n';
    return {};
}

} // namespace

std::string shellQuote(const std::string& word) {
    constexpr const char* safeCharacters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=";
    if (!word.empty() && word.find_first_not_of(safeCharacters) == std::string::npos)
        return word;
    return fmt::format("'{}'", fmt::join(split(word, '\''), R"('\'')"));
}

ExitCode runFarm(const Arguments& arguments, const Console& console) {
    const model::DocumentPtr document = openScene(arguments, console);
    if (!document)
        return ExitCode::Failure;
    Result<exports::ExportJob> job = parseExportJob("farm", arguments, document);
    if (!job)
        return reportBadUsage(console, job.error().message);
    if (const std::vector<Error> errors = io::findPlaybackErrors(document);
        !errors.empty() && !job->allowMissing)
        return reportReadFailure(console, errors.front());
    if (std::min(arguments.shards, job->settings.frameRange().count()) > maxArrayTasks)
        printWarning(
            console,
            {{},
             {},
             fmt::format(
                 "the frames are shared among {} tasks, the most that Slurm's default array holds",
                 maxArrayTasks)},
            arguments.scene);
    job->settings.output =
        pathToUtf8(std::filesystem::absolute(pathFromUtf8(job->settings.output)));

    if (arguments.dryRun) {
        printScripts(*job, arguments, console);
        return ExitCode::Success;
    }
    const Result<> submitted = submitJobs(*job, arguments, console);
    return submitted ? ExitCode::Success : reportFailure(console, submitted.error());
}

} // namespace ember::cli
