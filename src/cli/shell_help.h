#pragma once

#include <string>

namespace CLI {
class App;
} // namespace CLI

/// The man page and the completion script are generated from the parser, so they always match it.
namespace ember::cli {

/// Returns a section 1 man page in troff.
std::string generateManPage(const CLI::App& app, const std::string& version);

std::string generateBashCompletion(const CLI::App& app);

} // namespace ember::cli
