#pragma once

#include "io/json/json_limits.h"
#include "model/validation.h"

namespace ember {

constexpr std::size_t largestSceneBytes = std::size_t{256} << 20U;
const ListLimits& sceneListLimits();

/// Reads and validates a scene. File references become absolute, starting from `folder`; the
/// files themselves are left to `AssetLoader`.
Result<Document> readScene(std::string_view text, const Registry& kinds, const std::string& folder);
Result<Document> loadScene(const std::string& path, const Registry& kinds);

/// In a stable order, without defaults, and with file references relative to `folder`.
std::string writeScene(const Document& document, const std::string& folder);

/// The same for a file at `path`. A scene too large to be read again is refused.
Result<std::string> encodeScene(const Document& document, const std::string& path);

/// Replaces only a scene, and keeps that as `path.bak`. A failed save leaves both as they were.
Result<> saveScene(const Document& document, const std::string& path);

/// A fault, placed by the JSON pointer that it would have in the scene's file.
Error errorFor(const Fault& fault);

} // namespace ember
