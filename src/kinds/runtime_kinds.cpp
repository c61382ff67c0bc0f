#include "kinds/all_kinds.h"
#include "kinds/basics/basics.h"
#include "kinds/effects/effect.h"
#include "kinds/flocks/flock.h"
#include "kinds/forces/forces.h"
#include "kinds/particles/beam.h"
#include "kinds/particles/blade_trail.h"
#include "kinds/particles/emitter.h"

namespace ember::kinds {

const model::KindRegistry& runtimeKinds() {
    static const model::KindRegistry registry = [] {
        std::vector<const model::Kind*> kinds = forces::forceKinds();
        kinds.insert(kinds.end(), {&basics::shapeKind(), &basics::lightKind(), &basics::pathKind(),
                                   &basics::cameraKind(), &basics::groupKind(),
                                   &particles::emitterKind(), &particles::beamKind(),
                                   &particles::bladeTrailKind(), &effects::effectKind()});
#ifdef EMBERLINE_FLOCKS
        kinds.push_back(&flocks::flockKind());
#endif
        return model::KindRegistry(kinds);
    }();
    return registry;
}

} // namespace ember::kinds
