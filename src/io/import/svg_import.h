#pragma once

#include "io/import/import.h"

namespace ember::io {

/// Makes an SVG shape or, with `ImportOptions::makesPaths`, a path for each subpath of the file.
Result<ImportResult> importSvg(const std::string& path, const model::KindRegistry& kinds,
                               const ImportOptions& options);

} // namespace ember::io
