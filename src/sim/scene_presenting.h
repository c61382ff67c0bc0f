#pragma once

#include "core/parallel.h"
#include "sim/compiled_scene.h"
#include "sim/island_state.h"

namespace ember::sim {

/// Is called with some islands just before they are presented, on the thread that presents them.
using IslandPreparer = std::function<void(Chunk islands)>;

/// Sets the frame's background, environment, fog and post-processing.
void presentSceneSettings(const model::Document& document, Ticks time, Frame& frame);

/// Replaces all but the identities of `objects`, which are those of `layout`, by the scene's at
/// `time`. `states` are at their last whole step, at least once `prepare` has run. `document` is
/// the scene's, with any seed and host of this playback. Returns it, posed if any object simulates
/// its transform.
model::DocumentPtr presentObjects(const CompiledScene& scene, const FrameLayout& layout,
                                  const model::DocumentPtr& document,
                                  std::span<const IslandState> states, Ticks time,
                                  std::span<FrameObject> objects,
                                  const IslandPreparer& prepare = {});

} // namespace ember::sim
