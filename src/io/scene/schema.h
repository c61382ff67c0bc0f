#pragma once

#include "model/kind.h"

namespace ember::io {

/// The scene format's JSON Schema (draft 2020-12), made from the property tables.
std::string sceneSchema(const model::KindRegistry& kinds);

} // namespace ember::io
