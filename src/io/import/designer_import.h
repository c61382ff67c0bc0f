#pragma once

#include "io/import/import.h"

namespace ember {

/// Imports a Particle Designer, cocos2d or Starling emitter into the XY plane, at 100 pixels per
/// metre, with a camera that faces it.
Result<Imported> importDesigner(const std::string& path, const Registry& kinds,
                                const ImportOptions& options);

} // namespace ember
