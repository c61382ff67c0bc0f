#pragma once

#include "cli/commands.h"
#include "export/job.h"

/// Converts between export settings and command-line arguments.
namespace ember::cli {

/// Returns the command that writes `format`: "render", "sheet", "export" or "pack".
std::string commandFor(model::ExportFormat format);

/// Returns "--bit-depth" for `bit_depth`. Empty if the property has a custom option or no option.
std::string optionNameFor(const model::Property& property);

/// Whether the property applies to any format that the command can write.
bool commandAccepts(const std::string& command, const model::Property& property);

/// Builds a job from the named preset, if any, overridden by the arguments. Any error is a usage
/// error.
Result<exports::ExportJob> parseExportJob(const std::string& command, const Arguments& arguments,
                                          const model::DocumentPtr& document);

/// Returns the arguments that reproduce `settings` when passed to `commandFor(settings.format)`.
std::vector<std::string> toArguments(const model::ExportSettings& settings);

} // namespace ember::cli
