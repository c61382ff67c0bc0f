#pragma once

#include "core/result.h"
#include "io/scene/paths.h"

#include <string_view>

/// Paths are UTF-8. Those that start with ":/" name files compiled into the program.
namespace ember::io {

constexpr std::size_t maxAssetBytes = std::size_t{512} << 20U;

/// Refuses a file larger than `maxBytes`.
Result<std::string> readFile(const std::string& path, std::size_t maxBytes);

/// Either the whole of `bytes` ends up under `path`, or any old file there is left as it was.
Result<> writeFile(const std::string& path, std::string_view bytes);

/// Or a folder.
bool fileExists(const std::string& path);

/// In lower case, without the dot.
std::string extensionOf(const std::string& path);

/// The absolute folder that holds `path`.
std::string folderOf(const std::string& path);

/// `path` itself if it exists, or else an existing path that differs only in letter case.
std::string resolvePathCase(const std::string& path);

} // namespace ember::io
