#pragma once

#include "kinds/effects/effect.h"
#include "sim/capabilities.h"

namespace ember::effects {

/// How an instance recolours its source.
struct EffectLook {
    explicit EffectLook(const Effect& effect)
        : tint(image::toPremultipliedLinear(effect.tint)), hue(static_cast<float>(effect.hue)) {}

    glm::vec4 tint; ///< Premultiplied linear light.
    float hue;
};

/// What every step and frame of an effect instance needs.
struct CompiledEffectInstance : sim::CompiledSettings {
    CompiledEffectInstance(const model::Document& document, const model::Object& object)
        : stored(object.stored<Effect>()), start(toTicks(stored.start)),
          constantInfluences(sim::constantInfluencesOf(document, stored.outerProviders)) {
        if (!object.isKeyed(model::ObjectPart::Settings))
            constantLook.emplace(stored);
    }

    static const CompiledEffectInstance& of(const sim::StateContext& context) {
        return context.compiled.settingsAs<CompiledEffectInstance>();
    }

    EffectLook lookAt(const sim::EvalContext& context) const {
        return constantLook ? *constantLook
                            : EffectLook(context.object.settingsAt<Effect>(context.time));
    }

    const Effect& stored;
    Ticks start;
    std::optional<EffectLook> constantLook;
    std::optional<sim::Influences> constantInfluences; ///< Of the outer providers.
};

} // namespace ember::effects
