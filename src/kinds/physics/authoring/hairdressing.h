#pragma once

#include "authoring/tools.h"

namespace ember {

/// Offers to fit hair to the head of the character that it is attached to, or else of the nearest
/// character. The result is empty if there is no character, or if the hair has already been
/// positioned on its holder.
std::optional<Advice> adviceOnHair(const AuthoringRegistry& registry, const Document& document,
                                   const Object& hair);

} // namespace ember
