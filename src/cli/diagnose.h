#pragma once

#include <string>

namespace ember {

/// What `--diagnose` prints, for a bug report.
std::string diagnosis();

} // namespace ember
