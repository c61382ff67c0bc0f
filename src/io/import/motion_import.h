#pragma once

#include "io/import/import.h"

namespace ember {

/// One character, or one cloud of markers, that plays the asset of the file at `path` from time 0.
Imported importMotion(const Asset& asset, const std::string& path, const Registry& kinds,
                      const ImportOptions& options);

} // namespace ember
