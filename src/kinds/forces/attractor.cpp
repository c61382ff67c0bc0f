#include "kinds/forces/force_settings.h"

namespace ember {
namespace {

bool hasCore(const Attractor& attractor) {
    return attractor.law == Attractor::Law::InverseSquare;
}

class AttractorBehaviour : public ForceBehaviour<Attractor> {
    void act(const Attractor& attractor, const Action& action) const override {
        const VariedStrength strength{static_cast<float>(attractor.strength),
                                      static_cast<float>(attractor.variation), action.seed()};
        const float perRadius = attractor.radius > 0 ? static_cast<float>(1 / attractor.radius) : 0;
        const auto core = static_cast<float>(attractor.core);
        action.addInOwnSpace(strength.fieldOf([=, law = attractor.law](const Probes& probes,
                                                                       std::size_t i, float own) {
            const glm::vec3 point = probes.motions.position.at(i);
            const float distance = std::max(glm::length(point), 1e-9F);
            float share = distance * perRadius < 1 ? 1 : 0;
            if (law == Attractor::Law::Linear)
                share *= 1 - distance * perRadius;

            // Within the core the pull shrinks to nothing, as inside a planet.
            const float outer = law == Attractor::Law::InverseSquare ? std::max(distance, core) : 0;
            const float perMetre = outer > 0 ? 1 / (outer * outer * outer) : 1 / distance;
            return Pull{point * (-own * share * perMetre)};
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

const Kind& attractorKind() {
    using namespace table;
    static const Kind kind = makeForce<Attractor, AttractorBehaviour>(
        "attractor", "Pulls particles towards its origin, or pushes them away.",
        {
            number("strength", &Attractor::strength)
                .section("Attractor")
                .unit("m/s²")
                .dragStep(0.05)
                .keyable()
                .help("Below 0 it repels. For the inverse square, it is the pull from 1 m away."),
            number("variation", &Attractor::variation)
                .unit("m/s²")
                .atLeast(0)
                .dragStep(0.05)
                .keyable()
                .help("Each particle feels up to this much more or less."),
            choice("law", &Attractor::law, {"constant", "linear", "inverse-square"})
                .help("How the pull changes with distance. Linear fades to nothing at the radius."),
            number("radius", &Attractor::radius)
                .unit("m")
                .atLeast(0)
                .keyable()
                .help("How far it reaches; 0 is unlimited."),
            number("core", &Attractor::core)
                .unit("m")
                .atLeast(0.001)
                .keyable()
                .when(hasCore)
                .help("Within this, the pull weakens again instead of flinging particles out."),
        },
        {{"Attractor", "attractor", Attractor{}, {1.5, 2, 0}},
         {"Repulsor", "repulsor", repulsor(), {0, 2, 0}}});
    return kind;
}

} // namespace ember
