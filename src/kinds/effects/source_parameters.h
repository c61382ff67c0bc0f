#pragma once

#include "kinds/effects/effect.h"
#include "kinds/effects/source_content.h"

namespace ember::effects {

/// Replaces the source's parameters by those that `instance` has, with their keys and resolved
/// drivers mapped to the source's time. One that the source lacks is added to its scene.
void applyParameters(const model::Object& instance, const PlaybackClock& clock,
                     SourceContent& content);

} // namespace ember::effects
