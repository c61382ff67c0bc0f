#pragma once

#include "io/models/model_file.h"

namespace ember::io {

/// Reads an OBJ, PLY or FBX file. Throws `ReadException`.
ModelFile readWithAssimp(std::string_view bytes, const std::string& path, ModelContents contents,
                         std::vector<std::string>& externalFiles);

/// Its material libraries and textures; none if it cannot be read.
std::vector<std::string> assimpExternalFiles(std::string_view bytes, const std::string& path);

} // namespace ember::io
