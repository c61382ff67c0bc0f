#pragma once

#include "io/json/json_limits.h"
#include "model/validation.h"

namespace ember {

const ListLimits& sceneListLimits();

/// Reads and validates a scene. File references become absolute, starting from `folder`; the
/// files themselves are left to `AssetLoader`.
Result<Document> readScene(std::string_view text, const Registry& kinds, const std::string& folder);

/// In a stable order, without defaults, and with file references relative to `folder`.
std::string writeScene(const Document& document, const std::string& folder);

/// A fault, placed by the JSON pointer that it would have in the scene's file.
Error errorFor(const Fault& fault);

} // namespace ember
