#pragma once

#include "core/result.h"
#include "model/document.h"

#include <iosfwd>

namespace ember::cli {

/// The program's exit status.
enum class ExitCode { Success = 0, Failure = 1, BadUsage = 2 };

/// Results go to `out`; errors, warnings and progress go to `err`.
struct Console {
    std::ostream& out;
    std::ostream& err;
    bool errIsTerminal = false;
};

/// Command-line arguments as typed. Each command validates the ones that it accepts.
struct Arguments {
    std::string scene;
    std::vector<std::string> overrides;
    int threads = 0; ///< 0 uses every core.
    bool strict = false;
    std::vector<std::string> times;
    bool summary = false;
    std::string output;
    std::string frames;
    std::string size;
    std::string source; ///< A file to import.
    std::string yAxis;
    bool upright = false;
    bool paths = false;
    bool hierarchy = false;
    bool bake = false;
    std::string object;
    std::vector<std::string> operations;

    std::string preset;
    std::string grid;
    std::string passes;
    std::vector<std::string> only;
    std::map<std::string, std::string> exportOptions; ///< Keyed as in `exportProperties()`.
    std::string shard;
    bool skipExisting = false;
    bool allowMissing = false;

    bool sheet = false;
    std::int64_t shards = 0;
    std::vector<std::string> sbatchOptions;
    bool dryRun = false;
    bool wait = false;
};

ExitCode runCheck(const Arguments& arguments, const Console& console);
ExitCode runSample(const Arguments& arguments, const Console& console);
ExitCode runImport(const Arguments& arguments, const Console& console);
ExitCode runDirect(const Arguments& arguments, const Console& console);
ExitCode runApply(const Arguments& arguments, const Console& console);
ExitCode runCollect(const Arguments& arguments, const Console& console);
ExitCode runFarm(const Arguments& arguments, const Console& console);

/// Runs the `render`, `sheet`, `export` or `pack` command.
ExitCode runExport(const std::string& command, const Arguments& arguments, const Console& console);

/// Loads the scene and its assets, and applies the overrides. On failure, prints the error and
/// returns null.
model::DocumentPtr openScene(const Arguments& arguments, const Console& console);

void printWarning(const Console& console, Error warning, const std::string& scene);
ExitCode reportFailure(const Console& console, const Error& error);

/// Reports a file that an export needs but cannot read.
ExitCode reportReadFailure(const Console& console, Error error);

/// Prints what is wrong with the command line, and where to find help.
ExitCode reportBadUsage(const Console& console, const std::string& cause);

} // namespace ember::cli
