#pragma once

#include "kinds/particles/ribbon_look.h"
#include "model/kind.h"

namespace ember::particles {

/// A blade trail's settings. The property table in `blade_trail.cpp` describes each member.
struct BladeTrail : RibbonLook {
    glm::dvec3 base{0};
    glm::dvec3 tip{0, 1, 0};
    double duration = 0.25;
};

const model::Kind& bladeTrailKind();

} // namespace ember::particles
