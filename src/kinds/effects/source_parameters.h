#pragma once

#include "kinds/effects/effect.h"
#include "model/object_edits.h"

namespace ember::effects {

/// Replaces the parameters of `owners` by those that `instance` has, with their keys and resolved
/// drivers mapped to the source's time. One that the source lacks is added to its scene.
void applyParameters(const model::Object& instance, const PlaybackClock& clock,
                     const model::ObjectIds& owners, model::Document& source);

} // namespace ember::effects
