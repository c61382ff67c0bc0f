#include "sim/behaviour.h"

#include "authoring/names.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {

FrameObject presentWithoutState(const Moment& moment) {
    FrameObject shown;
    presentWithoutState(moment, shown);
    return shown;
}

void presentWithoutState(const Moment& moment, FrameObject& shown) {
    shown.id = moment.object.id;
    shown.kind = moment.object.kind().key;
    shown.pose = worldPose(moment.document, moment.object, moment.time);
    shown.isFlat = moment.object.kind().isFlat;
    shown.visible = isShown(moment.document, moment.object, moment.time);
    behaviourOf(moment.object).present(moment, shown);
    // What fails from the start is among the document's own warnings.
    for (const auto& [path, cause] : failedExpressions(moment.object, moment.time)) {
        if (failedExpressions(moment.object, 0).empty())
            shown.warnings.push_back(fmt::format("has a track, {}, where {}", path, cause));
    }
}

glm::dvec3 seenBehind(const Moment& flat, const View& view, double distance) {
    const glm::dvec2 place = rigidPose(flat.document, flat.object, flat.time).position();
    return view.position +
           view.orientation * glm::dvec3(place * (2 * view.lens.halfHeightAt(distance)), -distance);
}

glm::dvec3 Behaviour::landmark(const Moment& moment, const View& view) const {
    return seenBehind(moment, view, 5);
}

std::optional<Pattern> patternOf(const Document& document, const ObjectId& id, Ticks time) {
    const Object* object = document.follow(id);
    return object ? behaviourOf(*object).pattern({document, *object, time}) : std::nullopt;
}

std::shared_ptr<const Coat> coatOf(double gloss, const std::optional<Pattern>& pattern,
                                   const glm::dvec3& stretch) {
    if (gloss == 0 && !pattern)
        return nullptr;
    return std::make_shared<const Coat>(
        Coat{.gloss = static_cast<float>(gloss), .pattern = pattern, .stretch = stretch});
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
           behaviourOf(provider).reaches(document, provider, feeler) &&
           // Whatever feels a mutual force also exerts it.
           (capability == Capability::MutualForce
                ? document.isolationOf(provider) == document.isolationOf(feeler)
                : document.mayAffect(provider, feeler));
}

Surroundings surroundingsAt(const Moment& moment, std::span<const Capability> capabilities) {
    std::map<ObjectId, const Object*> providers;
    for (const ObjectPtr& object : moment.document.objects()) {
        for (const Capability capability : capabilities) {
            if (actsOn(moment.document, *object, moment.object, capability))
                providers.emplace(object->id, object.get());
        }
    }

    Surroundings surroundings;
    for (const auto& [id, provider] : providers)
        behaviourOf(*provider).contribute(moment.document, *provider, {moment.time, moment.time},
                                          surroundings);
    return surroundings;
}

} // namespace ember
