#pragma once

#include "algo/image.h"
#include "core/result.h"

namespace ember {

/// Any format that Qt reads, known by its contents.
Result<Image> decodeImage(const std::string& bytes);

Result<> savePng(const Image& image, const std::string& path);

} // namespace ember
