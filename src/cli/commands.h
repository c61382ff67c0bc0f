#pragma once

#include "core/result.h"
#include "model/document.h"

#include <iosfwd>

namespace ember {

enum class Exit { Done = 0, Failed = 1, BadUsage = 2 };

/// Results go to `out`; errors, warnings and progress go to `err`.
struct Console {
    std::ostream& out;
    std::ostream& err;
    bool errIsTerminal = false;
};

/// Arguments as typed. Each command checks those that it takes.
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
    bool bake = false;
    std::string object;
    std::vector<std::string> operations;

    std::string preset;
    std::string grid;
    std::vector<std::string> only;
    std::map<std::string, std::string> exportOptions; ///< By their keys in the export table.
    std::string shard;
    bool skipExisting = false;
    bool allowMissing = false;

    bool sheet = false;
    std::int64_t shards = 0;
    std::vector<std::string> sbatchOptions;
    bool dryRun = false;
    bool wait = false;
};

Exit runCheck(const Arguments& arguments, const Console& console);
Exit runSample(const Arguments& arguments, const Console& console);
Exit runImport(const Arguments& arguments, const Console& console);
Exit runDirect(const Arguments& arguments, const Console& console);
Exit runApply(const Arguments& arguments, const Console& console);
Exit runCollect(const Arguments& arguments, const Console& console);
Exit runFarm(const Arguments& arguments, const Console& console);

/// `render`, `sheet` or `export`.
Exit runExport(const std::string& command, const Arguments& arguments, const Console& console);

/// The scene with its overrides and files. Null once an error has been printed.
DocumentPtr openScene(const Arguments& arguments, const Console& console);

void warn(const Console& console, Error warning, const std::string& scene);
Exit failed(const Console& console, const Error& error);

/// For a file that an export needs and cannot read.
Exit failedToRead(const Console& console, Error error);

/// Says what is wrong with the command line and where to find help.
Exit badUsage(const Console& console, const std::string& cause);

} // namespace ember
