#pragma once

#include <string>

namespace ember::cli {

/// Returns the text that `--diagnose` prints for a bug report.
std::string diagnosticReport();

} // namespace ember::cli
