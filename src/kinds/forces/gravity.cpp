#include "kinds/forces/force_settings.h"

namespace ember::forces {
namespace {

class GravityBehaviour : public ForceBehaviour<Gravity> {
    bool isConstant(const model::Object& object) const override {
        return object.stored<Gravity>().isEverywhere() &&
               !object.isKeyed(model::ObjectPart::Settings);
    }

    void apply(const Gravity& gravity, const ForceContext& forceContext) const override {
        if (gravity.isEverywhere()) {
            forceContext.influences.gravity += gravity.acceleration;
            return;
        }
        const sim::ForceSample sample{gravity.acceleration};
        forceContext.addWorldField(
            sim::makeForceField([sample](const sim::FieldQuery&, std::size_t) { return sample; }),
            sim::MassResponse::Gravity);
    }
};

} // namespace

const model::Kind& gravityKind() {
    using namespace model::table;
    static const model::Kind kind =
        makeForce<Gravity, GravityBehaviour>(
            "gravity", "Accelerates every particle in one direction, whatever its mass.",
            {
                vector("acceleration", &Gravity::acceleration)
                    .section("Gravity")
                    .unit("m/s²")
                    .dragStep(0.05)
                    .keyable()
                    .keywords("strength, direction")
                    .help("The acceleration in world axes, whatever the object's position and "
                          "rotation. Earth's is −9.81 along Y."),
            },
            {{"Gravity", "gravity", Gravity{}, {-3, 2, 0}}})
            .withTemplateRole(model::TemplateRole::Gravity);
    return kind;
}

} // namespace ember::forces
