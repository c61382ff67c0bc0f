#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ember::io {

/// The buffers and images that a glTF file, text or binary, keeps in other files, whether or not
/// those exist. None if `path` is not named as glTF, or `bytes` cannot be read as it.
std::vector<std::string> gltfExternalFiles(const std::string& path, std::string_view bytes);

/// The same for a file in `folder`, whatever its name.
std::vector<std::string> parseGltfExternalFiles(std::string_view bytes, const std::string& folder);

bool isGltfFile(const std::string& path);

} // namespace ember::io
