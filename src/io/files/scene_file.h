#pragma once

#include "io/scene/scene_json.h"

namespace ember {

constexpr std::size_t largestSceneBytes = std::size_t{256} << 20U;

/// Reads the file and passes its text to `readScene`.
Result<Document> loadScene(const std::string& path, const Registry& kinds);

/// `writeScene` for a file at `path`. A scene too large to be read again is refused.
Result<std::string> encodeScene(const Document& document, const std::string& path);

/// Replaces only a scene, and keeps that as `path.bak`. A failed save leaves both as they were.
Result<> saveScene(const Document& document, const std::string& path);

} // namespace ember
