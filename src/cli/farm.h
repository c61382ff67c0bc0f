#pragma once

#include <string>

namespace ember {

/// `word` as a POSIX shell must be given it, to take it as one word and read nothing into it.
std::string shellWord(const std::string& word);

} // namespace ember
