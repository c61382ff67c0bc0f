#pragma once

#include <string>

namespace ember {

/// Returns the text that `--diagnose` prints for a bug report.
std::string diagnosis();

} // namespace ember
