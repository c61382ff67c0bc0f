#pragma once

#include "io/import/import.h"

namespace ember {

/// A Particle Designer, cocos2d or Starling emitter, at 100 pixels to the metre in the XY plane,
/// with a camera that faces it.
Result<Imported> importDesigner(const std::string& path, const Registry& kinds,
                                const ImportOptions& options);

} // namespace ember
