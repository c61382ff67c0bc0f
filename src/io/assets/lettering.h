#pragma once

#include "model/assets.h"

namespace ember {

constexpr std::size_t longestLettering = 1000;

/// The font that a file property calls "sans".
inline const std::string builtInFontPath = ":/fonts/sans";

/// White, centred lines of text, cropped to their ink. A line ends at a newline, or at `\n` written
/// out. Letters that the font lacks are its boxes, and the asset's problem says so.
Result<Asset> spell(const std::string& text, const std::string& fontBytes);

} // namespace ember
