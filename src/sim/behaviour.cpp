#include "sim/behaviour.h"

#include <algorithm>

namespace ember {

FrameObject presentWithoutState(const Moment& moment) {
    FrameObject shown;
    shown.id = moment.object.id;
    shown.kind = moment.object.kind().key;
    shown.pose = worldPose(moment.document, moment.object, moment.time);
    shown.visible = isShown(moment.document, moment.object, moment.time);
    behaviourOf(moment.object).present(moment, shown);
    return shown;
}

bool providesAnything(const Object& object) {
    return std::any_of(allCapabilities.begin(), allCapabilities.end(), [&](Capability capability) {
        return behaviourOf(object).provides(object, capability);
    });
}

bool actsOn(const Document& document, const Object& provider, const Object& feeler,
            Capability capability) {
    return behaviourOf(provider).provides(provider, capability) &&
           behaviourOf(feeler).feels(feeler, capability) &&
           behaviourOf(provider).reaches(document, provider, feeler);
}

Surroundings forcesOn(const Moment& moment) {
    std::map<ObjectId, const Object*> forces;
    for (const ObjectPtr& object : moment.document.objects()) {
        if (actsOn(moment.document, *object, moment.object, Capability::Force))
            forces.emplace(object->id, object.get());
    }

    Surroundings surroundings;
    for (const auto& [id, force] : forces)
        behaviourOf(*force).contribute(moment.document, *force, {moment.time, moment.time},
                                       surroundings);
    return surroundings;
}

} // namespace ember
