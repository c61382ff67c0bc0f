#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ember::io {

/// The buffers and images that a glTF file, text or binary, keeps in other files, whether or not
/// those exist. The file is in `folder`. None if `bytes` cannot be read as glTF.
std::vector<std::string> parseGltfExternalFiles(std::string_view bytes, const std::string& folder);

/// The JSON of a text or binary glTF file.
std::string_view gltfJsonChunk(std::string_view bytes);

bool isGltfFile(const std::string& path);

} // namespace ember::io
