#pragma once

#include "model/document.h"

namespace ember::io {

/// Applies `ID.PROPERTY=JSON`, where the id `scene` means the scene's settings. The value replaces
/// any keys on the property. Text may go without quotes, and files are relative to `folder`.
Result<model::Document> withOverride(model::Document document, const std::string& assignment,
                                     const std::string& folder);

} // namespace ember::io
