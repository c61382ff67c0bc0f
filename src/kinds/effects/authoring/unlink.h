#pragma once

#include "authoring/authoring.h"

namespace ember::effects {

/// Copies an instance's source for it alone. The copy replaces the instance as an ordinary group if
/// that looks the same. Otherwise, as for a scaled or tinted instance, the instance plays the copy.
Result<> unlinkEffect(const authoring::AuthoringRegistry& registry, model::Document& document,
                      const model::ObjectId& id, const model::KindRegistry& kinds);

} // namespace ember::effects
