#pragma once

#include "algo/image/image.h"

#include <string>
#include <string_view>

namespace ember {

const std::vector<std::string>& builtInSpriteNames();

/// White or grey, to be tinted, and painted on first use. Null if there is none of that name.
const Flipbook* builtInSprite(std::string_view name);

/// A magenta chequer that stands in for an image that cannot be read.
const ImagePtr& placeholderImage();

} // namespace ember
