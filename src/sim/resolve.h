#pragma once

#include "model/validation.h"

namespace ember::sim {

/// Makes a document ready to play: its drivers become values and tracks, and its effect instances
/// get their compiled sources. Whatever is faulty is left out, and listed by `resolutionErrorsOf`.
/// Returns the same pointer if the document is resolved already, or has nothing to resolve.
model::DocumentPtr resolveDocument(model::DocumentPtr document);

/// Empty unless the document is resolved.
std::vector<model::SceneIssue> resolutionErrorsOf(const model::Document& document);

} // namespace ember::sim
