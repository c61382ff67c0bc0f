#pragma once

#include "sim/compiled_scene.h"
#include "sim/island_state.h"

namespace ember::sim {

/// Gives an island's state at its last whole step.
using IslandStateLookup = std::function<const IslandState&(std::size_t island)>;

/// Sets the frame's background, environment, fog and post-processing.
void presentSceneSettings(const model::Document& document, Ticks time, Frame& frame);

/// Replaces all but the labels of `objects`, which are those of `layout`, by the scene's at `time`.
/// `document` is the scene's, with any seed and host of this playback. Returns it, posed if any
/// object simulates its transform.
model::DocumentPtr presentObjects(const CompiledScene& scene, const FrameLayout& layout,
                                  const model::DocumentPtr& document,
                                  const IslandStateLookup& wholeStepStateOf, Ticks time,
                                  std::span<FrameObject> objects);

} // namespace ember::sim
