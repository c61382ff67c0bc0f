#pragma once

#include "kinds/physics/rigid_body.h"
#include "sim/eval_context.h"
#include "sim/pose.h"
#include "sim/surface_style.h"

namespace ember::physics {

/// Gives the outside of a rigid body, or of its shards, the body's material.
class BodySurfaces {
public:
    BodySurfaces(const RigidBodySettings& body, const sim::EvalContext& context,
                 const sim::Pose& pose);

    void add(const BodyShape& shape, sim::Surface surface,
             std::vector<sim::Surface>& surfaces) const;

private:
    sim::SurfaceStyle style_;
    glm::dvec3 halfSize_;
    sim::SurfaceMaterialPtr material_; ///< Shared, so that copies are drawn together.
    glm::vec4 shardColor_{1};
};

} // namespace ember::physics
