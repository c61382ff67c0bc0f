#pragma once

#include "io/import/import.h"

namespace ember::io {

/// Makes a scene from an OBJ, PLY, FBX or glTF file: a shape, a character or an object for each
/// node, with the file's cameras and lights.
Result<ImportResult> importModel(const std::string& path, const model::KindRegistry& kinds,
                                 const ImportOptions& options);

} // namespace ember::io
