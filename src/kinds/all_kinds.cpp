#include "kinds/all_kinds.h"

#include "kinds/basics/basics.h"
#include "kinds/flocks/flock.h"
#include "kinds/forces/forces.h"
#include "kinds/particles/emitter.h"

namespace ember {

const Registry& allKinds() {
    static const Registry registry({
        &shapeKind(),     &emitterKind(),  &flockKind(),      &gravityKind(),   &dragKind(),
        &windKind(),      &windGridKind(), &turbulenceKind(), &attractorKind(), &vortexKind(),
        &potentialKind(), &springKind(),   &pathForceKind(),  &gatherKind(),    &gravitationKind(),
        &lightKind(),     &pathKind(),     &cameraKind(),     &groupKind(),
    });
    return registry;
}

} // namespace ember
