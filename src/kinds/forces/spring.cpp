#include "kinds/forces/force_settings.h"

#include "core/portable_math.h"

namespace ember::forces {
namespace {

class SpringBehaviour : public ForceBehaviour<Spring> {
    void apply(const Spring& spring, const ForceContext& forceContext) const override {
        const glm::vec3 anchor = forceContext.transform[3];
        const auto stiffness = static_cast<float>(spring.stiffness);
        const auto restLength = static_cast<float>(spring.restLength);
        const auto damping = static_cast<float>(spring.damping);
        forceContext.addWorldField(
            sim::makeForceField([=](const sim::FieldQuery& query, std::size_t i) {
                const glm::vec3 offset = anchor - query.states.position.at(i);
                const float stretch = 1 - restLength / std::max(glm::length(offset), 1e-9F);
                return sim::ForceSample{offset * (stiffness * stretch), damping};
            }));
    }
};

} // namespace

const model::Kind& springKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<Spring, SpringBehaviour>(
        "spring", "Ties every particle to the object's origin with a spring.",
        {
            number("stiffness", &Spring::stiffness)
                .section("Spring")
                .unit("/s²")
                .atLeast(0)
                .dragStep(0.1)
                .keyable()
                .keywords("strength, harmonic")
                .help("The acceleration for each metre that the spring is stretched."),
            number("rest_length", &Spring::restLength)
                .unit("m")
                .atLeast(0)
                .keyable()
                .help("The distance from the origin at which the spring neither pulls nor pushes."),
            number("damping", &Spring::damping)
                .unit("/s")
                .atLeast(0)
                .keyable()
                .keywords("friction")
                .help("Adds drag, so that the oscillation dies down."),
        },
        {{"Spring", "spring", Spring{}, {0, 2, 0}}});
    return kind;
}

} // namespace ember::forces
