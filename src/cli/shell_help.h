#pragma once

#include <string>

namespace CLI {
class App;
} // namespace CLI

/// Both are made from the parser itself, so they cannot fall behind it.
namespace ember {

/// In troff, for section 1.
std::string manPageOf(const CLI::App& app, const std::string& version);

std::string bashCompletionOf(const CLI::App& app);

} // namespace ember
