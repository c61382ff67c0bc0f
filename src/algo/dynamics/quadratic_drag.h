#pragma once

#include "algo/dynamics/ballistic_step.h"

namespace ember::dynamics {

/// Constant acceleration and drag on one body: v′ = acceleration − (linear + quadratic × |v|) × v.
struct DragLaw {
    glm::dvec3 acceleration;
    double linear;
    double quadratic;
};

/// A step is stiff if quadratic drag could remove more than this fraction of the speed within it.
constexpr double stiffDragLoss = 0.1;

/// Returns the displacement and the final velocity. A stiff step is split into non-stiff substeps.
/// Few are needed, since they lengthen as the body slows.
KinematicState integrateQuadraticDrag(const DragLaw& law, const glm::dvec3& velocity,
                                      double seconds);

} // namespace ember::dynamics
