#pragma once

#include "io/scene/scene_json.h"

namespace ember::io {

constexpr std::size_t maxSceneBytes = std::size_t{256} << 20U;

/// Reads the file and passes its text to `readScene`.
Result<model::Document> loadScene(const std::string& path, const model::KindRegistry& kinds);

/// `writeScene` for a file at `path`. A scene too large to be read again is refused.
Result<std::string> encodeScene(const model::Document& document, const std::string& path);

/// Replaces only a scene, and keeps that as `path.bak`. A failed save leaves both as they were.
Result<> saveScene(const model::Document& document, const std::string& path);

} // namespace ember::io
