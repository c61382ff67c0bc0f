#pragma once

#include <string>

namespace ember {

/// Quotes `word` so that a POSIX shell reads it as one literal argument.
std::string shellWord(const std::string& word);

} // namespace ember
