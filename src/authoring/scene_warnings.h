#pragma once

#include "authoring/authoring.h"
#include "model/validation.h"

namespace ember::authoring {

/// Finds what does not keep a scene from opening: faulty drivers and sources, spawn cycles, files
/// that could not be read, and each kind's diagnostics.
std::vector<model::SceneIssue> findSceneWarnings(const AuthoringRegistry& registry,
                                                 const model::Document& scene);

} // namespace ember::authoring
