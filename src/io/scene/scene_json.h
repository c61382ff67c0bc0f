#pragma once

#include "io/json/json_text.h"
#include "model/validation.h"

namespace ember::io {

const JsonArrayLimits& sceneListLimits();

/// Reads and validates a scene. File references become absolute, starting from `folder`; the
/// files themselves are left to `AssetLoader`.
Result<model::Document> readScene(std::string_view text, const model::KindRegistry& kinds,
                                  const std::string& folder);

/// The same for text that has been parsed. It migrates `json`.
Result<model::Document> readParsedScene(Json& json, const model::KindRegistry& kinds,
                                        const std::string& folder);

/// In a stable order, without defaults, and with file references relative to `folder`.
std::string writeScene(const model::Document& document, const std::string& folder);

/// A fault, placed by the JSON pointer that it would have in the scene's file.
Error toSceneFileError(const model::SceneIssue& issue);

} // namespace ember::io
