#pragma once

#include "kinds/particles/ribbon_look.h"
#include "model/kind.h"

namespace ember::particles {

/// A beam's settings. The property table in `beam.cpp` describes each member.
struct Beam : RibbonLook {
    model::ObjectId target;
    glm::dvec3 end{3, 0, 0};
    double reach = 1;
    double width = 0.3;
    curves::LifeCurve widthAlong;

    double noise = 0;
    double noiseSize = 1;
    double noiseSpeed = 4;
    double strikeRate = 0;
    double arch = 0;
    std::int64_t strands = 1;
    std::int64_t branches = 0;
    double branchLength = 0.3;
    std::int64_t segments = 48;
    std::int64_t seed = 0;
};

const model::Kind& beamKind();

} // namespace ember::particles
