#pragma once

#include "algo/image/raster.h"
#include "export/pass_frames.h"

/// Each of these returns values from 0 to 1. `docs/passes.md` describes their channels.
namespace ember::exports {

/// Exposed and tone-mapped like the colour, but with no bloom. It is still in linear light.
image::LinearImage renderEmissivePass(const PassScene& scene);

image::LinearImage renderSixWayA(const PassScene& scene);
image::LinearImage renderSixWayB(const PassScene& scene);
image::LinearImage renderNormalPass(const PassScene& scene);

/// `range` has the depths that become 0 and 1.
image::LinearImage renderDepthPass(const PassScene& scene, const glm::dvec2& range);

/// `range` is the motion that becomes 1, as a fraction of the image.
image::LinearImage renderMotionPass(const PassScene& scene, const sim::Frame& next,
                                    const sim::View& nextCamera, double range);

/// Lights six-way maps from a unit direction, in which +Z is towards the viewer, as an engine does.
/// The result is premultiplied.
image::LinearImage relightSixWay(const image::Raster& mapA, const image::Raster& mapB,
                                 const glm::vec3& toLight);

} // namespace ember::exports
