#pragma once

#include "authoring/tools.h"

namespace ember::physics {

/// Offers to fit hair to the head of the character that it is attached to, or else of the nearest
/// character. The result is empty if there is no character, or if the hair has already been
/// positioned on its holder.
std::optional<authoring::QuickFix> hairFittingQuickFix(const authoring::AuthoringRegistry& registry,
                                                       const model::Document& document,
                                                       const model::Object& hair);

} // namespace ember::physics
