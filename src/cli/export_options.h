#pragma once

#include "cli/commands.h"
#include "export/job.h"

/// Between export settings and the words of a command line.
namespace ember {

/// "render", "sheet" or "export".
std::string commandFor(ExportFormat format);

/// "--bit-depth" for `bit_depth`. Empty if the property has an option of a special form, or none.
std::string plainOptionFor(const Property& property);

/// Whether it applies to anything that the command can make.
bool commandTakes(const std::string& command, const Property& property);

/// The named preset, if any, with the arguments on top. An error is bad usage.
Result<ExportJob> jobFor(const std::string& command, const Arguments& arguments,
                         const DocumentPtr& document);

/// The options that give these settings again, for `commandFor` their format.
std::vector<std::string> wordsFor(const ExportSettings& settings);

} // namespace ember
