#pragma once

#include "kinds/effects/effect.h"
#include "sim/capabilities.h"

namespace ember::effects {

/// What every step and frame of an effect instance needs.
struct CompiledEffectInstance : sim::CompiledSettings {
    CompiledEffectInstance(const model::Document& document, const model::Object& object)
        : stored(object.stored<Effect>()), start(toTicks(stored.start)),
          constantInfluences(sim::constantInfluencesOf(document, stored.outerProviders)) {
        if (!object.isKeyed(model::ObjectPart::Settings))
            constantTint = image::toPremultipliedLinear(stored.tint);
    }

    static const CompiledEffectInstance& of(const sim::StateContext& context) {
        return context.compiled.settingsAs<CompiledEffectInstance>();
    }

    const Effect& stored;
    Ticks start;
    std::optional<glm::vec4> constantTint;             ///< Premultiplied linear light.
    std::optional<sim::Influences> constantInfluences; ///< Of the outer providers.
};

} // namespace ember::effects
