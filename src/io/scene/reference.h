#pragma once

#include "model/kind.h"

namespace ember {

/// The manual's page of every property, in Markdown, made from the property tables.
std::string propertyReference(const Registry& kinds);

} // namespace ember
