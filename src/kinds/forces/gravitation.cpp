#include "kinds/forces/force_settings.h"

namespace ember::forces {
namespace {

class GravitationBehaviour : public ForceBehaviour<Gravitation>, public sim::MutualForceProvider {
    bool provides(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::MutualForce;
    }

    void apply(const Gravitation& /*gravitation*/,
               const ForceContext& /*forceContext*/) const override {}

    void addMutualForce(const sim::EvalContext& context,
                        const std::vector<dynamics::PointMass>& masses,
                        sim::Influences& influences) const override {
        const auto gravitation = context.object.settingsAt<Gravitation>(context.time);
        const ForceContext forceContext{
            context, sim::rigidPose(context.document, context.object, context.time).matrix,
            gravitation.falloff, influences};
        const auto strength = static_cast<float>(gravitation.strength);
        dynamics::BarnesHut bodies(masses, static_cast<float>(gravitation.openingAngle),
                                   static_cast<float>(gravitation.softening));
        forceContext.addWorldField(
            sim::makeForceField(
                [strength, tree = std::move(bodies)](const sim::FieldQuery& query, std::size_t i) {
                    const std::uint64_t self = hashCombine(query.owner, query.ids[i]);
                    return sim::ForceSample{tree.accelerationAt(query.states.position.at(i), self) *
                                            strength};
                }),
            sim::MassResponse::Acceleration);
    }
};

} // namespace

const model::Kind& gravitationKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<Gravitation, GravitationBehaviour>(
        "gravitation", "Makes all the particles that it affects attract one another.",
        {
            number("strength", &Gravitation::strength)
                .section("Mutual gravitation")
                .unit("m³/s²")
                .dragStep(0.0002)
                .keyable()
                .keywords("n-body, gravitational constant")
                .help("The acceleration that a particle of mass 1 causes at a distance of 1 m."),
            number("softening", &Gravitation::softening)
                .unit("m")
                .atLeast(0.0001)
                .dragStep(0.002)
                .keyable()
                .keywords("min distance")
                .help("The attraction weakens within this distance, so that close passes do not "
                      "fling particles out."),
            number("opening", &Gravitation::openingAngle)
                .label("Opening angle")
                .within(0.05, 0.95)
                .dragStep(0.002)
                .keywords("Barnes-Hut, theta, accuracy")
                .help("Trades accuracy for speed: higher is faster and rougher. A cluster attracts "
                      "as one body if its radius divided by its distance is below this value."),
        },
        {{"Mutual gravitation", "gravitation", Gravitation{}, {-2, 3, 0}}});
    return kind;
}

} // namespace ember::forces
