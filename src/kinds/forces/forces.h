#pragma once

#include "model/kind.h"

namespace ember::forces {

const model::Kind& attractorKind();
const model::Kind& dragKind();
const model::Kind& gatherKind();
const model::Kind& gravitationKind();
const model::Kind& gravityKind();
const model::Kind& pathForceKind();
const model::Kind& potentialKind();
const model::Kind& springKind();
const model::Kind& turbulenceKind();
const model::Kind& vortexKind();
const model::Kind& windGridKind();
const model::Kind& windKind();

/// In the order of the Add menu.
inline std::vector<const model::Kind*> forceKinds() {
    return {&gravityKind(),    &dragKind(),      &windKind(),   &windGridKind(),
            &turbulenceKind(), &attractorKind(), &vortexKind(), &potentialKind(),
            &springKind(),     &pathForceKind(), &gatherKind(), &gravitationKind()};
}

} // namespace ember::forces
