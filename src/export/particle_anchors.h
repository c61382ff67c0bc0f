#pragma once

#include "render/data/render_view.h"

namespace ember::exports {

/// Three points in the world that are fixed to a particle as it is drawn. They follow its spin and
/// its growth.
using ParticleAnchors = std::array<glm::dvec3, 3>;

/// A solid mesh's anchors are in the plane that faces the camera in `reference`, which has the same
/// particles.
std::vector<ParticleAnchors> anchorsOf(const sim::InstanceBatch& instances,
                                       const sim::InstanceBatch& reference,
                                       const render::RenderView& renderView);

/// The same particles as they are in `later`. Those that have died go on at their velocity.
sim::InstanceBatch advancedInstances(const sim::InstanceBatch& instances,
                                     const sim::InstanceBatch& later, double seconds);

} // namespace ember::exports
