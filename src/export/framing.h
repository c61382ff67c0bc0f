#pragma once

#include "algo/image/linear_image.h"
#include "render/data/render_view.h"

/// Small probe images are rendered to find what is visible, since most of a billboard's quad is
/// transparent.
namespace ember::exports {

/// The bounds of a frame's backdrops, or else of all the rest, with the corners of billboards.
geometry::Bounds drawnBoundsOf(const sim::Frame& frame, bool ofBackdrops);

/// The frame with no background or bloom, for a probe.
sim::Frame contentOf(sim::Frame frame, bool keepsBackdrops);

bool isVisiblePixel(const glm::vec4& color);

/// The content of one frame.
struct Probe {
    image::LinearImage image;
    bool hasBloom; ///< Whether the frame itself has any.
};

/// Crops `wide` to what is visible at any of the times, apart from a few stray sparks.
sim::View fitViewTightly(const sim::View& wide, double aspect, const std::vector<Ticks>& times,
                         const std::function<Probe(Ticks, render::RenderView)>& renderProbe);

} // namespace ember::exports
