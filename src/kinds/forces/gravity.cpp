#include "kinds/forces/force_settings.h"

namespace ember {
namespace {

class GravityBehaviour : public ForceBehaviour<Gravity> {
    void act(const Gravity& gravity, const Action& action) const override {
        if (gravity.isEverywhere()) {
            action.surroundings.gravity += gravity.acceleration;
            return;
        }
        const Pull pull{gravity.acceleration};
        action.addInWorld(makeField([pull](const Probes&, std::size_t) { return pull; }),
                          Response::Weight);
    }
};

} // namespace

const Kind& gravityKind() {
    using namespace table;
    static const Kind kind =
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
            .meeting(Need::Weight);
    return kind;
}

} // namespace ember
