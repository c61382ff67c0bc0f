#include "kinds/forces/force_settings.h"

namespace ember::forces {
namespace {

bool hasCore(const Attractor& attractor) {
    return attractor.law == Attractor::Law::InverseSquare;
}

class AttractorBehaviour : public ForceBehaviour<Attractor> {
    void apply(const Attractor& attractor, const ForceContext& forceContext) const override {
        const RandomizedStrength strength{static_cast<float>(attractor.strength),
                                          static_cast<float>(attractor.variation),
                                          forceContext.seed()};
        const float perRadius = attractor.radius > 0 ? static_cast<float>(1 / attractor.radius) : 0;
        const auto coreRadius = static_cast<float>(attractor.coreRadius);
        forceContext.addLocalField(
            strength.createField([=, law = attractor.law](const sim::FieldQuery& query,
                                                          std::size_t i, float ownStrength) {
                const glm::vec3 point = query.states.position.at(i);
                const float distance = std::max(glm::length(point), 1e-9F);
                float attenuation = distance * perRadius < 1 ? 1 : 0;
                if (law == Attractor::Law::Linear)
                    attenuation *= 1 - distance * perRadius;

                // Inside the core the force falls to zero, as it does inside a planet.
                const float outer =
                    law == Attractor::Law::InverseSquare ? std::max(distance, coreRadius) : 0;
                const float perMetre = outer > 0 ? 1 / (outer * outer * outer) : 1 / distance;
                return sim::ForceSample{point * (-ownStrength * attenuation * perMetre)};
            }));
    }
};

Attractor repulsor() {
    Attractor attractor;
    attractor.law = Attractor::Law::Linear;
    attractor.strength = -30;
    attractor.radius = 1.5;
    return attractor;
}

} // namespace

const model::Kind& attractorKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<Attractor, AttractorBehaviour>(
        "attractor", "Pulls particles towards its origin, or pushes them away.",
        {
            number("strength", &Attractor::strength)
                .section("Attractor")
                .unit("m/s²")
                .dragStep(0.05)
                .keyable()
                .keywords("point force, magnet, repel")
                .help("The acceleration towards the origin; a negative value repels. With the "
                      "inverse square law, it is the acceleration at 1 m."),
            number("variation", &Attractor::variation)
                .label("Strength variation")
                .unit("m/s²")
                .atLeast(0)
                .dragStep(0.05)
                .keyable()
                .keywords("randomness")
                .help("Gives each particle a random strength, up to this much above or below the "
                      "main value."),
            choice("law", &Attractor::law, {"constant", "linear", "inverse-square"})
                .label("Distance law")
                .keywords("attenuation, falloff, decay")
                .help("The way that the strength changes with distance. Linear fades to zero at "
                      "the radius."),
            number("radius", &Attractor::radius)
                .unit("m")
                .atLeast(0)
                .keyable()
                .keywords("range, max distance")
                .help("The greatest distance at which the force acts. At 0 there is no limit."),
            number("core", &Attractor::coreRadius)
                .label("Core radius")
                .unit("m")
                .atLeast(0.001)
                .keyable()
                .when(hasCore)
                .keywords("min distance, softening")
                .help("Inside this radius the force weakens again, so that particles near the "
                      "centre are not flung out."),
        },
        {{"Attractor", "attractor", Attractor{}, {1.5, 2, 0}},
         {"Repulsor", "repulsor", repulsor(), {0, 2, 0}}});
    return kind;
}

} // namespace ember::forces
