#pragma once

#include "cli/commands.h"
#include "export/job.h"

/// Converts between export settings and command-line arguments.
namespace ember {

/// Returns the command that writes `format`: "render", "sheet" or "export".
std::string commandFor(ExportFormat format);

/// Returns "--bit-depth" for `bit_depth`. Empty if the property has a custom option or no option.
std::string plainOptionFor(const Property& property);

/// Whether the property applies to any format that the command can write.
bool commandTakes(const std::string& command, const Property& property);

/// Builds a job from the named preset, if any, overridden by the arguments. Any error is a usage
/// error.
Result<ExportJob> jobFor(const std::string& command, const Arguments& arguments,
                         const DocumentPtr& document);

/// Returns the arguments that reproduce `settings` when passed to `commandFor(settings.format)`.
std::vector<std::string> wordsFor(const ExportSettings& settings);

} // namespace ember
