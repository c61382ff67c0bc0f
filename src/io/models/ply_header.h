#pragma once

#include <optional>
#include <string>

namespace ember::io {

/// Normalises the header's encoding and line ends. The body may be binary, so it is left unchanged
/// where possible.
void normalizePlyHeader(std::string& bytes);

/// Returns what is wrong with a PLY header, if anything. Assimp trusts the header: it allocates for
/// the declared element counts, and reads past the end of the data.
std::optional<std::string> validatePlyHeader(const std::string& bytes);

} // namespace ember::io
