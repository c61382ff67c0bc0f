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
namespace {

/// In the order of the Add menu.
std::vector<const Kind*> kindsOfEveryFamily() {
    std::vector<const Kind*> kinds;
    const auto add = [&](std::initializer_list<const Kind*> more) {
        kinds.insert(kinds.end(), more);
    };
    add({&shapeKind(), &emitterKind()});
#ifdef EMBERLINE_FLOCKS
    add({&flockKind()});
#endif
#ifdef EMBERLINE_CHARACTERS
    add({&characterKind(), &machineKind(), &markersKind(), &noiseKind(), &scriptKind()});
#endif
#ifdef EMBERLINE_PHYSICS
    add({&bodyKind(), &jointKind(), &outcomeKind(), &softKind()});
#endif
#ifdef EMBERLINE_NATURE
    add({&waterKind(), &terrainKind(), &plantKind(), &patternKind()});
#endif
#ifdef EMBERLINE_FOOTAGE
    add({&layerKind(), &sceneLayerKind(), &morphKind(), &stopMotionKind(), &trackerKind(),
         &trackKind()});
#endif
#ifdef EMBERLINE_NAVIGATION
    add({&navmeshKind(), &zoneKind()});
#endif
    add({&gravityKind(), &dragKind(), &windKind(), &windGridKind(), &turbulenceKind(),
         &attractorKind(), &vortexKind(), &potentialKind(), &springKind(), &pathForceKind(),
         &gatherKind(), &gravitationKind()});
    add({&lightKind(), &pathKind(), &cameraKind(), &groupKind()});
    return kinds;
}

} // namespace

const Registry& allKinds() {
    static const Registry registry(kindsOfEveryFamily());
    return registry;
}

} // namespace ember
