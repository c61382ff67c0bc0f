#pragma once

#include "model/assets.h"

namespace ember::io {

constexpr std::size_t maxRasterizedTextLength = 1000;

/// The font that a file property calls "sans".
inline const std::string builtInFontPath = ":/fonts/sans";

/// Renders centred lines of white text, cropped to the glyphs. A line ends at a newline or at a
/// literal `\n`. Missing glyphs are drawn as the font's fallback box, and the asset's problem says
/// so.
Result<model::Asset> rasterizeText(const std::string& text, const std::string& fontBytes);

} // namespace ember::io
