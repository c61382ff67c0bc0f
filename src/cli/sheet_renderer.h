#pragma once

#include "authoring/operation.h"

namespace ember::cli {

/// Writes the sheets of operations into the folder `flipbooks`, inside a scene's own.
authoring::SheetRenderer sheetRendererFor(const std::string& sceneFolder);

} // namespace ember::cli
