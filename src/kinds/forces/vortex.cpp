#include "kinds/forces/force_settings.h"

#include "core/portable_math.h"

namespace ember {
namespace {

class VortexBehaviour : public ForceBehaviour<Vortex> {
    void act(const Vortex& vortex, const Action& action) const override {
        const VariedStrength strength{static_cast<float>(vortex.strength),
                                      static_cast<float>(vortex.variation), action.seed()};
        const auto pull = static_cast<float>(vortex.pull);
        const auto lift = static_cast<float>(vortex.lift);
        action.addInOwnSpace(
            strength.fieldOf([=](const Probes& probes, std::size_t i, float swirl) {
                const glm::vec3 point = probes.motions.position.at(i);
                const glm::vec2 outward = glm::vec2(point.x, point.z) /
                                          std::sqrt(point.x * point.x + point.z * point.z + 1e-12F);

                return Pull{{outward.y * swirl - outward.x * pull, lift,
                             -outward.x * swirl - outward.y * pull}};
            }));
    }
};

Vortex whirlwind() {
    Vortex vortex;
    vortex.pull = 6;
    return vortex;
}

} // namespace

const Kind& vortexKind() {
    using namespace table;
    static const Kind kind = makeForce<Vortex, VortexBehaviour>(
        "vortex", "Swirls particles around its Y axis.",
        {
            number("strength", &Vortex::strength)
                .section("Vortex")
                .unit("m/s²")
                .dragStep(0.05)
                .keyable()
                .help("The push along the swirl, anticlockwise as seen from above."),
            number("variation", &Vortex::variation)
                .unit("m/s²")
                .atLeast(0)
                .dragStep(0.05)
                .keyable()
                .help("Each particle feels up to this much more or less."),
            number("pull", &Vortex::pull)
                .unit("m/s²")
                .dragStep(0.05)
                .keyable()
                .help("Towards the axis. Without it, particles spiral outwards."),
            number("lift", &Vortex::lift)
                .unit("m/s²")
                .dragStep(0.05)
                .keyable()
                .help("Up the axis."),
        },
        {{"Vortex", "vortex", whirlwind(), {0, 1, 0}}});
    return kind;
}

} // namespace ember
