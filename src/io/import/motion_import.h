#pragma once

#include "io/import/import.h"

namespace ember {

/// Builds a scene with one character or one marker set, which plays `asset` from time 0. `path` is
/// the asset's file.
Imported importMotion(const Asset& asset, const std::string& path, const Registry& kinds,
                      const ImportOptions& options);

} // namespace ember
