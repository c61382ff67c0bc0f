#include "kinds/all_authoring.h"

#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/flocks/authoring/flocks_authoring.h"
#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/forces/authoring/forces_authoring.h"
#include "kinds/nature/authoring/nature_authoring.h"
#include "kinds/navigation/authoring/navigation_authoring.h"
#include "kinds/particles/authoring/particles_authoring.h"
#include "kinds/physics/authoring/physics_authoring.h"

namespace ember {
namespace {

void registerEveryFamily(AuthoringRegistry& registry) {
    registerBasicsAuthoring(registry);
#ifdef EMBERLINE_NAVIGATION
    registerNavigationAuthoring(registry);
#endif
    registerForcesAuthoring(registry);
    registerParticlesAuthoring(registry);
#ifdef EMBERLINE_NATURE
    registerNatureAuthoring(registry);
#endif
#ifdef EMBERLINE_FLOCKS
    registerFlocksAuthoring(registry);
#endif
#ifdef EMBERLINE_CHARACTERS
    registerCharactersAuthoring(registry);
#endif
#ifdef EMBERLINE_PHYSICS
    registerPhysicsAuthoring(registry);
#endif
#ifdef EMBERLINE_FOOTAGE
    registerFootageAuthoring(registry);
#endif
}

} // namespace

const AuthoringRegistry& allAuthoring() {
    static const AuthoringRegistry all(registerEveryFamily);
    return all;
}

} // namespace ember
