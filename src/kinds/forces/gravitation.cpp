#include "kinds/forces/force_settings.h"

namespace ember {
namespace {

class GravitationBehaviour : public ForceBehaviour<Gravitation>, public MutualForceProvider {
    bool provides(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::MutualForce;
    }

    void act(const Gravitation& /*gravitation*/, const Action& /*action*/) const override {}

    void couple(const Moment& moment, const std::vector<PointMass>& masses,
                Surroundings& surroundings) const override {
        const auto gravitation = moment.object.settingsAt<Gravitation>(moment.time);
        const Action action{moment, rigidPose(moment.document, moment.object, moment.time).matrix,
                            gravitation.falloff, surroundings};
        const auto strength = static_cast<float>(gravitation.strength);
        BarnesHut bodies(masses, static_cast<float>(gravitation.opening),
                         static_cast<float>(gravitation.softening));
        action.addInWorld(
            makeField([strength, tree = std::move(bodies)](const Probes& probes, std::size_t i) {
                const std::uint64_t self = combine(probes.owner, probes.ids[i]);
                return Pull{tree.pullAt(probes.motions.position.at(i), self) * strength};
            }),
            Response::Alike);
    }
};

} // namespace

const Kind& gravitationKind() {
    using namespace table;
    static const Kind kind = makeForce<Gravitation, GravitationBehaviour>(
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
            number("opening", &Gravitation::opening)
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

} // namespace ember
