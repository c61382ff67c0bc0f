#pragma once

#include "algo/dynamics/flight.h"

namespace ember {

/// A steady push and drag on one body: v′ = push − (linear + quadratic × |v|) × v.
struct DragLaw {
    glm::dvec3 push;
    double linear;
    double quadratic;
};

/// A step is stiff if quadratic drag could take more than this share of the speed within it.
constexpr double stiffDragLoss = 0.1;

/// The displacement and the final velocity. A stiff step is split into substeps that are not, of
/// which there are few, since they lengthen as the body slows.
Motion flyWithQuadraticDrag(const DragLaw& law, const glm::dvec3& velocity, double seconds);

} // namespace ember
