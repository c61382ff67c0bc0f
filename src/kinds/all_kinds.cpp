#include "kinds/all_kinds.h"

#include "kinds/basics/basics.h"
#include "kinds/forces/forces.h"
#include "kinds/particles/emitter.h"

namespace ember {

const Registry& allKinds() {
    static const Registry registry({
        &shapeKind(),
        &emitterKind(),
        &gravityKind(),
        &dragKind(),
        &pathKind(),
        &cameraKind(),
        &groupKind(),
    });
    return registry;
}

} // namespace ember
