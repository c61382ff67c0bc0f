#pragma once

#include "authoring/authoring.h"
#include "model/validation.h"

namespace ember::authoring {

/// Finds what is valid but probably unintended: spawn cycles, files that could not be read, and
/// each kind's diagnostics.
std::vector<model::SceneIssue> findSceneWarnings(const AuthoringRegistry& registry,
                                                 const model::Document& document);

} // namespace ember::authoring
