#pragma once

#include "model/kind.h"

namespace ember::io {

/// Generates the manual's property reference, in Markdown, from the property tables.
std::string propertyReference(const model::KindRegistry& kinds);

} // namespace ember::io
