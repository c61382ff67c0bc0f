#pragma once

#include "authoring/tools.h"

namespace ember {

/// Offers to fit hair to the head of the figure that holds it, or else of the nearest. Nothing if
/// there is none, or if the hair has been placed on its holder already.
std::optional<Advice> adviceOnHair(const AuthoringRegistry& registry, const Document& document,
                                   const Object& hair);

} // namespace ember
