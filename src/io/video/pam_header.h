#pragma once

#include "core/result.h"

#include <glm/glm.hpp>

namespace ember::io {

/// The last line of a PAM image's header.
constexpr std::string_view pamHeaderEnd = "ENDHDR\n";

/// The size in a PAM header that `ffmpeg` has written. It is from 1 to `model::maxImageSide`.
Result<glm::ivec2> readPamSize(const std::string& header);

} // namespace ember::io
