#pragma once

#include "model/kind.h"

namespace ember {

/// Generates the manual's property reference, in Markdown, from the property tables.
std::string propertyReference(const Registry& kinds);

} // namespace ember
