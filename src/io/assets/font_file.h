#pragma once

#include "core/result.h"
#include "model/assets.h"

namespace ember::io {

constexpr std::size_t maxTextLength = 1000;

/// The font that a file property calls "sans".
inline const std::string builtInFontPath = ":/fonts/sans";

/// Sets a text in a font, as an image and as outlines. A line ends at a newline or at a literal
/// `\n`. A missing glyph becomes the font's fallback box, and the asset's warning says so.
Result<model::Asset> decodeText(const std::string& text, const std::string& fontBytes);

} // namespace ember::io
