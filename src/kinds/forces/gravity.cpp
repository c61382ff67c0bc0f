#include "kinds/forces/force.h"

namespace ember {
namespace {

struct Gravity : Force {
    glm::dvec3 acceleration{0, -9.81, 0};
};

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

    Outline gizmo(const Gravity& gravity, const Moment& moment) const override {
        const glm::dquat turn = rigidPose(moment.document, moment.object, moment.time).orientation;
        return arrowOutline(glm::conjugate(turn) *
                            directionOf(gravity.acceleration, glm::dvec3(0)));
    }
};

} // namespace

const Kind& gravityKind() {
    using namespace table;
    static const Kind kind =
        makeForce<Gravity, GravityBehaviour>(
            "gravity", "Pulls every particle the same way, whatever its mass.",
            {
                vector("acceleration", &Gravity::acceleration)
                    .section("Gravity")
                    .unit("m/s²")
                    .dragStep(0.05)
                    .keyable()
                    .help("In world axes, wherever the object is and however it is turned."),
            },
            {{"Gravity", "gravity", Gravity{}, {-3, 2, 0}}})
            .meeting(Need::Weight);
    return kind;
}

} // namespace ember
