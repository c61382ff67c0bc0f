#pragma once

#include "sim/frame.h"

namespace ember::render {

/// Depth of field for billboards and ribbons. Each is enlarged by its blur circle and faded to
/// match, so that it keeps its light.

/// The widest blur circle, as a fraction of the view's height.
constexpr double maxBlurFraction = 0.12;

/// As a billboard's blur outgrows it, its light moves from its own texture into a flat disc.
struct DefocusedBillboards {
    sim::InstanceBatch textured;
    sim::InstanceBatch discs;
};

DefocusedBillboards defocus(const sim::InstanceBatch& instances, const sim::View& camera,
                            double pixelHeight);
sim::Ribbons defocus(sim::Ribbons ribbons, const sim::View& camera);

} // namespace ember::render
