#pragma once

#include "algo/image/image.h"

#include <string>
#include <string_view>

namespace ember::procedural {

const std::vector<std::string>& builtInSpriteNames();

/// A white or grey texture for tinting, generated on first use. Returns null if no built-in sprite
/// has that name.
const image::Flipbook* builtInSprite(std::string_view name);

/// Other words that find a built-in sprite in a search, separated by commas.
const char* builtInSpriteKeywords(std::string_view name);

/// A magenta chequer that stands in for an image that cannot be read.
const image::ImagePtr& placeholderImage();

} // namespace ember::procedural
