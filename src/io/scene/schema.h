#pragma once

#include "model/kind.h"

namespace ember {

/// The scene format's JSON Schema (draft 2020-12), made from the property tables.
std::string sceneSchema(const Registry& kinds);

} // namespace ember
