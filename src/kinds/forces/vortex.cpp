#include "kinds/forces/force_settings.h"

#include "core/portable_math.h"

namespace ember::forces {
namespace {

class VortexBehaviour : public ForceBehaviour<Vortex> {
    void apply(const Vortex& vortex, const ForceContext& forceContext) const override {
        const RandomizedStrength strength{static_cast<float>(vortex.strength),
                                          static_cast<float>(vortex.variation),
                                          forceContext.seed()};
        const auto pull = static_cast<float>(vortex.pull);
        const auto lift = static_cast<float>(vortex.lift);
        forceContext.addLocalField(
            strength.createField([=](const sim::FieldQuery& query, std::size_t i, float swirl) {
                const glm::vec3 point = query.states.position.at(i);
                const glm::vec2 outward = glm::vec2(point.x, point.z) /
                                          std::sqrt(point.x * point.x + point.z * point.z + 1e-12F);

                return sim::ForceSample{{outward.y * swirl - outward.x * pull, lift,
                                         -outward.x * swirl - outward.y * pull}};
            }));
    }
};

Vortex vortexTemplate() {
    Vortex vortex;
    vortex.pull = 6;
    return vortex;
}

} // namespace

const model::Kind& vortexKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<Vortex, VortexBehaviour>(
        "vortex", "Swirls particles around its Y axis.",
        {
            number("strength", &Vortex::strength)
                .section("Vortex")
                .unit("m/s²")
                .dragStep(0.05)
                .keyable()
                .keywords("swirl, tornado, rotation speed")
                .help("The acceleration around the axis, anticlockwise as seen from above."),
            number("variation", &Vortex::variation)
                .label("Strength variation")
                .unit("m/s²")
                .atLeast(0)
                .dragStep(0.05)
                .keyable()
                .keywords("randomness")
                .help("Gives each particle a random strength, up to this much above or below the "
                      "main value."),
            number("pull", &Vortex::pull)
                .label("Inward pull")
                .unit("m/s²")
                .dragStep(0.05)
                .keyable()
                .keywords("inflow, attraction, centripetal")
                .help("The acceleration towards the axis. Without it, particles spiral outwards."),
            number("lift", &Vortex::lift)
                .unit("m/s²")
                .dragStep(0.05)
                .keyable()
                .keywords("updraft, axial")
                .help("The acceleration up the axis, as in a tornado."),
        },
        {{"Vortex", "vortex", vortexTemplate(), {0, 1, 0}}});
    return kind;
}

} // namespace ember::forces
