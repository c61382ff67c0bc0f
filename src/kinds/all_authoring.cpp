#include "kinds/all_authoring.h"

#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/effects/authoring/effects_authoring.h"
#include "kinds/flocks/authoring/flocks_authoring.h"
#include "kinds/fluids/authoring/fluids_authoring.h"
#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/forces/authoring/forces_authoring.h"
#include "kinds/nature/authoring/nature_authoring.h"
#include "kinds/navigation/authoring/navigation_authoring.h"
#include "kinds/particles/authoring/particles_authoring.h"
#include "kinds/physics/authoring/physics_authoring.h"
#include "kinds/titles/authoring/titles_authoring.h"

namespace ember::kinds {
namespace {

void registerEveryFamily(authoring::AuthoringRegistry& registry) {
    basics::registerBasicsAuthoring(registry);
#ifdef EMBERLINE_NAVIGATION
    navigation::registerNavigationAuthoring(registry);
#endif
    forces::registerForcesAuthoring(registry);
    particles::registerParticlesAuthoring(registry);
    effects::registerEffectsAuthoring(registry);
    titles::registerTitlesAuthoring(registry);
#ifdef EMBERLINE_NATURE
    nature::registerNatureAuthoring(registry);
#endif
#ifdef EMBERLINE_FLUIDS
    fluids::registerFluidsAuthoring(registry);
#endif
#ifdef EMBERLINE_FLOCKS
    flocks::registerFlocksAuthoring(registry);
#endif
#ifdef EMBERLINE_CHARACTERS
    characters::registerCharactersAuthoring(registry);
#endif
#ifdef EMBERLINE_PHYSICS
    physics::registerPhysicsAuthoring(registry);
#endif
#ifdef EMBERLINE_FOOTAGE
    footage::registerFootageAuthoring(registry);
#endif
}

} // namespace

const authoring::AuthoringRegistry& allAuthoring() {
    static const authoring::AuthoringRegistry all(registerEveryFamily);
    return all;
}

} // namespace ember::kinds
