#pragma once

#include "io/import/import.h"

namespace ember::io {

/// Imports a Particle Designer, cocos2d or Starling emitter into the XY plane, at 100 pixels per
/// metre, with a camera that faces it.
Result<ImportResult> importDesigner(const std::string& path, const model::KindRegistry& kinds,
                                    const ImportOptions& options);

} // namespace ember::io
