#include "sim/capabilities.h"

namespace ember {

bool simulatesPose(const Object& object) {
    return capabilityOf<PoseSimulator>(object) != nullptr;
}

std::optional<Surface> surfaceOf(const Moment& moment) {
    const auto* provider = capabilityOf<SurfaceProvider>(moment.object);
    return provider ? std::optional(provider->body(moment)) : std::nullopt;
}

SplineShape splineOf(const Object& object, Ticks time) {
    const auto* provider = capabilityOf<PathProvider>(object);
    return provider ? provider->route(object, time) : SplineShape();
}

std::optional<Pattern> patternOf(const Document& document, const ObjectId& id, Ticks time) {
    const Object* object = document.follow(id);
    const auto* provider = object ? capabilityOf<PatternProvider>(*object) : nullptr;
    return provider ? std::optional(provider->pattern({document, *object, time})) : std::nullopt;
}

bool provides(const Object& object, Influence influence) {
    const auto* provider = capabilityOf<InfluenceProvider>(object);
    return provider && provider->provides(object, influence);
}

bool providesAnything(const Object& object) {
    const auto* provider = capabilityOf<InfluenceProvider>(object);
    return provider && std::ranges::any_of(allInfluences, [&](Influence influence) {
               return provider->provides(object, influence);
           });
}

void addInfluencesOf(const Document& document, const Object& provider, Interval interval,
                     Surroundings& surroundings) {
    if (const auto* capability = capabilityOf<InfluenceProvider>(provider))
        capability->contribute(document, provider, interval, surroundings);
}

bool actsOn(const Document& document, const Object& provider, const Object& feeler,
            std::span<const Influence> influences) {
    const auto* capability = capabilityOf<InfluenceProvider>(provider);
    const auto acts = [&](Influence influence) {
        return capability->provides(provider, influence) &&
               behaviourOf(feeler).feels(feeler, influence) &&
               capability->reaches(document, provider, feeler) &&
               // Whatever receives a mutual force also exerts it.
               (influence == Influence::MutualForce
                    ? document.isolationOf(provider) == document.isolationOf(feeler)
                    : document.mayAffect(provider, feeler));
    };
    return capability && std::ranges::any_of(influences, acts);
}

bool actsOn(const Document& document, const Object& provider, const Object& feeler,
            Influence influence) {
    return actsOn(document, provider, feeler, {&influence, 1});
}

Surroundings surroundingsAt(const Moment& moment, std::span<const Influence> influences) {
    std::map<ObjectId, const Object*> providers;
    for (const ObjectPtr& object : moment.document.objects()) {
        if (actsOn(moment.document, *object, moment.object, influences))
            providers.emplace(object->id, object.get());
    }
    Surroundings surroundings;
    for (const auto& [id, provider] : providers)
        addInfluencesOf(moment.document, *provider, {moment.time, moment.time}, surroundings);
    return surroundings;
}

} // namespace ember
