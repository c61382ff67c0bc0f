#pragma once

#include "sim/surface.h"
#include "sim/view.h"

namespace ember::render {

constexpr std::size_t maxShadowCascades = 4;

/// The views of a directional light's shadow maps, each `mapSize` texels across. The first covers
/// all of `bounds`. If that is too coarse for the casters nearest to the camera, narrower ones
/// cover less and less of the view. All of them measure depth from one plane.
std::vector<sim::View> fitShadowCascades(const glm::dquat& lightOrientation,
                                         const geometry::Bounds& bounds,
                                         std::span<const geometry::Bounds> casters,
                                         const sim::View& camera, double aspect, int mapSize);

} // namespace ember::render
