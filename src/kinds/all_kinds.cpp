#include "kinds/all_kinds.h"

#include "kinds/basics/basics.h"
#include "kinds/characters/characters.h"
#include "kinds/effects/effect.h"
#include "kinds/flocks/flock.h"
#include "kinds/fluids/fluid.h"
#include "kinds/footage/footage.h"
#include "kinds/forces/forces.h"
#include "kinds/nature/nature.h"
#include "kinds/navigation/navigation.h"
#include "kinds/particles/beam.h"
#include "kinds/particles/blade_trail.h"
#include "kinds/particles/emitter.h"
#include "kinds/physics/physics.h"
#include "kinds/titles/titles.h"

namespace ember::kinds {
namespace {

/// In the order of the Add menu.
std::vector<const model::Kind*> kindsOfEveryFamily() {
    std::vector<const model::Kind*> kinds;
    const auto add = [&](std::initializer_list<const model::Kind*> more) {
        kinds.insert(kinds.end(), more);
    };
    add({&basics::shapeKind(), &titles::textKind(), &titles::svgKind(), &particles::emitterKind(),
         &particles::beamKind(), &particles::bladeTrailKind(), &effects::effectKind()});
#ifdef EMBERLINE_FLUIDS
    add({&fluids::fluidKind()});
#endif
#ifdef EMBERLINE_FLOCKS
    add({&flocks::flockKind()});
#endif
#ifdef EMBERLINE_CHARACTERS
    add({&characters::characterKind(), &characters::machineKind(), &characters::markersKind(),
         &characters::soundSourceKind(), &characters::scriptKind()});
#endif
#ifdef EMBERLINE_PHYSICS
    add({&physics::rigidBodyKind(), &physics::jointKind(), &physics::outcomeKind(),
         &physics::softBodyKind()});
#endif
#ifdef EMBERLINE_NATURE
    add({&nature::waterKind(), &nature::terrainKind(), &nature::plantKind(),
         &nature::patternKind()});
#endif
#ifdef EMBERLINE_FOOTAGE
    add({&footage::footageLayerKind(), &footage::sceneLayerKind(), &footage::solidLayerKind(),
         &footage::morphKind(), &footage::stopMotionKind(), &footage::trackerKind(),
         &footage::trackKind()});
#endif
#ifdef EMBERLINE_NAVIGATION
    add({&navigation::navmeshKind(), &navigation::zoneKind()});
#endif
    std::ranges::copy(forces::forceKinds(), std::back_inserter(kinds));
    add({&basics::lightKind(), &basics::pathKind(), &basics::cameraKind(), &basics::groupKind()});
    return kinds;
}

} // namespace

const model::KindRegistry& allKinds() {
    static const model::KindRegistry registry(kindsOfEveryFamily());
    return registry;
}

} // namespace ember::kinds
