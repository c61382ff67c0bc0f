#pragma once

#include <string>

namespace ember::cli {

/// Quotes `word` so that a POSIX shell reads it as one literal argument.
std::string shellQuote(const std::string& word);

} // namespace ember::cli
