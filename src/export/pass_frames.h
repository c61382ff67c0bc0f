#pragma once

#include "algo/image/linear_image.h"
#include "render/data/render_view.h"

/// Frames that are changed so that the ordinary renderer draws one pass of them.
namespace ember::exports {

/// What a pass is rendered from.
struct PassScene {
    const sim::Frame& frame;
    render::RenderView view;

    /// Draws a frame in that view, in linear light.
    std::function<image::LinearImage(const sim::Frame&)> capture;
};

/// The frame's objects with no light, background, fog, distortion or post-processing.
sim::Frame unlitFrameOf(const sim::Frame& frame);

/// Only what glows. A particle glows by as much as its colour exceeds its alpha.
sim::Frame emissionOf(const sim::Frame& frame);

/// Only what reflects light, which is the rest. Every particle is lit, and a fluid's smoke is
/// white.
sim::Frame reflectionOf(const sim::Frame& frame);

/// All that is visible, with matte surfaces and no shadows, so that its shading shows its normals.
sim::Frame shapeOf(const sim::Frame& frame);

/// Adds a white directional light of strength 1.
void addPassLight(const glm::dvec3& toLight, bool castsShadows, sim::Frame& frame);

/// Keeps only what decides a surface's holes and its normals.
sim::SurfaceMaterial matteMaterialOf(const sim::Surface& surface);

sim::BillboardMaterial withoutGlow(sim::BillboardMaterial material, bool isLit);

} // namespace ember::exports
