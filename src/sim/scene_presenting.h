#pragma once

#include "sim/compiled_scene.h"
#include "sim/frame.h"
#include "sim/island_state.h"

namespace ember::sim {

/// Gives an island's state at its last whole step.
using IslandStateLookup = std::function<const IslandState&(std::size_t island)>;

/// Sets the frame's background, environment, fog and post-processing.
void presentSceneSettings(const model::Document& document, Ticks time, Frame& frame);

/// Replaces the frame's time and objects by the scene's at `time`. `document` is the scene's, with
/// any seed and host of this playback. Returns it, posed if any object simulates its transform.
model::DocumentPtr presentObjects(const CompiledScene& scene, const model::DocumentPtr& document,
                                  const IslandStateLookup& wholeStepStateOf, Ticks time,
                                  Frame& frame);

} // namespace ember::sim
