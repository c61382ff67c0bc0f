#pragma once

#include "model/validation.h"

namespace ember::effects {

/// Compiles the source of every effect instance in `resolved`; see `sim::SourcePlayer`.
void resolveEffectSources(const model::DocumentPtr& unresolved, model::Document& resolved,
                          std::vector<model::SceneIssue>& errors);

} // namespace ember::effects
