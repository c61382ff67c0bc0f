#include "sim/capabilities.h"

namespace ember::sim {

bool simulatesPose(const model::Object& object) {
    return behaviourOf(object).simulatesPose();
}

std::optional<Surface> surfaceOf(const EvalContext& context) {
    const auto* provider = capabilityOf<SurfaceProvider>(context.object);
    return provider ? std::optional(provider->surface(context)) : std::nullopt;
}

curves::SplineShape splineOf(const model::Object& object, Ticks time) {
    const auto* provider = capabilityOf<PathProvider>(object);
    return provider ? provider->spline(object, time) : curves::SplineShape();
}

std::optional<noise::ProceduralTexture> proceduralTextureOf(const model::Document& document,
                                                            const model::ObjectId& id, Ticks time) {
    const model::Object* object = document.findReferenced(id);
    const auto* provider = object ? capabilityOf<PatternProvider>(*object) : nullptr;
    return provider ? std::optional(provider->pattern({document, *object, time})) : std::nullopt;
}

bool provides(const model::Object& object, InfluenceType influence) {
    const auto* provider = capabilityOf<InfluenceProvider>(object);
    return provider && provider->provides(object, influence);
}

bool providesAnything(const model::Object& object) {
    const auto* provider = capabilityOf<InfluenceProvider>(object);
    return provider && std::ranges::any_of(allInfluenceTypes, [&](InfluenceType influence) {
               return provider->provides(object, influence);
           });
}

void addInfluencesOf(const model::Document& document, const model::Object& provider,
                     Interval interval, Influences& influences) {
    if (const auto* capability = capabilityOf<InfluenceProvider>(provider))
        capability->addInfluences(document, provider, interval, influences);
}

std::optional<Influences> constantInfluencesOf(const model::Document& document,
                                               std::span<const model::ObjectId> providers) {
    Influences influences;
    for (const model::ObjectId& id : providers) {
        const model::Object& provider = document.at(id);
        const auto* capability = capabilityOf<InfluenceProvider>(provider);
        if (!capability->isConstant(provider))
            return std::nullopt;
        capability->addInfluences(document, provider, {}, influences);
    }
    return influences;
}

InfluenceSet influencesReceivedBy(const model::Object& receiver,
                                  std::span<const InfluenceType> types) {
    InfluenceSet received;
    for (const InfluenceType type : types)
        received[static_cast<std::size_t>(type)] = behaviourOf(receiver).receives(receiver, type);
    return received;
}

InfluenceSource::InfluenceSource(const model::Document& document, const model::Object& provider)
    : document_(&document), object_(&provider),
      provider_(capabilityOf<InfluenceProvider>(provider)) {
    for (const InfluenceType type : allInfluenceTypes)
        provided_[static_cast<std::size_t>(type)] =
            provider_ && provider_->provides(provider, type);
    if (provided_.any())
        isolationRoot_ = document.isolationRootOf(provider);
}

bool InfluenceSource::actsOn(const model::Object& receiver, InfluenceSet received) const {
    InfluenceSet acting = provided_ & received;

    // A mutual force acts both ways, so both objects must be isolated alike.
    constexpr auto mutual = static_cast<std::size_t>(InfluenceType::MutualForce);
    if (acting[mutual] && isolationRoot_ != document_->isolationRootOf(receiver))
        acting.reset(mutual);
    return acting.any() && provider_->canReach(*document_, *object_, receiver) &&
           (!isolationRoot_ || document_->mayAffect(*object_, receiver));
}

bool actsOn(const model::Document& document, const model::Object& provider,
            const model::Object& receiver, std::span<const InfluenceType> types) {
    return capabilityOf<InfluenceProvider>(provider) &&
           InfluenceSource(document, provider)
               .actsOn(receiver, influencesReceivedBy(receiver, types));
}

bool actsOn(const model::Document& document, const model::Object& provider,
            const model::Object& receiver, InfluenceType influence) {
    return actsOn(document, provider, receiver, {&influence, 1});
}

Influences influencesAt(const EvalContext& context, std::span<const InfluenceType> types) {
    std::map<model::ObjectId, const model::Object*> providers;
    for (const model::ObjectPtr& object : context.document.objects()) {
        if (actsOn(context.document, *object, context.object, types))
            providers.emplace(object->id, object.get());
    }
    Influences influences;
    for (const auto& [id, provider] : providers)
        addInfluencesOf(context.document, *provider, {context.time, context.time}, influences);
    return influences;
}

} // namespace ember::sim
