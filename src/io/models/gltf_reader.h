#pragma once

#include "io/models/model_file.h"

namespace ember::io {

/// The default scene of a text or binary glTF file. Throws `ReadException`.
ModelFile readGltf(std::string_view bytes, const std::string& folder, ModelContents contents,
                   std::vector<std::string>& externalFiles);

} // namespace ember::io
