#include "kinds/all_kinds.h"

#include "kinds/basics/basics.h"
#include "kinds/characters/characters.h"
#include "kinds/flocks/flock.h"
#include "kinds/footage/footage.h"
#include "kinds/forces/forces.h"
#include "kinds/nature/nature.h"
#include "kinds/navigation/navigation.h"
#include "kinds/particles/emitter.h"
#include "kinds/physics/physics.h"

namespace ember {

const Registry& allKinds() {
    static const Registry registry({
        &shapeKind(),      &emitterKind(),    &flockKind(),   &characterKind(),
        &machineKind(),    &markersKind(),    &noiseKind(),   &scriptKind(),
        &bodyKind(),       &jointKind(),      &outcomeKind(), &softKind(),
        &waterKind(),      &terrainKind(),    &plantKind(),   &patternKind(),
        &layerKind(),      &sceneLayerKind(), &morphKind(),   &stopMotionKind(),
        &trackerKind(),    &trackKind(),      &navmeshKind(), &zoneKind(),
        &gravityKind(),    &dragKind(),       &windKind(),    &windGridKind(),
        &turbulenceKind(), &attractorKind(),  &vortexKind(),  &potentialKind(),
        &springKind(),     &pathForceKind(),  &gatherKind(),  &gravitationKind(),
        &lightKind(),      &pathKind(),       &cameraKind(),  &groupKind(),
    });
    return registry;
}

} // namespace ember
