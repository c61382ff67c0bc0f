#pragma once

#include <iosfwd>
#include <string>
#include <vector>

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
};

Exit runCheck(const Arguments& arguments, const Console& console);
Exit runSample(const Arguments& arguments, const Console& console);
Exit runRender(const Arguments& arguments, const Console& console);

Exit runImport(const Arguments& arguments, const Console& console);

/// Says what is wrong with the command line and where to find help.
Exit badUsage(const Console& console, const std::string& cause);

} // namespace ember
