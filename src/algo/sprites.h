#pragma once

#include "algo/image.h"

#include <string>
#include <string_view>

namespace ember {

const std::vector<std::string>& builtInSpriteNames();

/// White, to be tinted. Null if there is no sprite of that name.
ImagePtr builtInSprite(std::string_view name);

/// A magenta chequer that stands in for an image that cannot be read.
const ImagePtr& placeholderImage();

} // namespace ember
