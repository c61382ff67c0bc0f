#pragma once

#include "io/import/import.h"

namespace ember::io {

/// Builds a scene with one character or one marker set, which plays `asset` from time 0. `path` is
/// the asset's file.
ImportResult importMotion(const model::Asset& asset, const std::string& path,
                          const model::KindRegistry& kinds, const ImportOptions& options);

} // namespace ember::io
