#include "kinds/forces/force.h"

namespace ember {
namespace {

struct Drag : Force {
    double coefficient = 0.5;
    double quadratic = 0;
};

class DragBehaviour : public ForceBehaviour<Drag> {
    void act(const Drag& drag, const Action& action) const override {
        if (drag.isEverywhere() && drag.quadratic == 0) {
            action.surroundings.drag += drag.coefficient;
            return;
        }
        const glm::vec2 terms(drag.coefficient, drag.quadratic);
        action.addInWorld(makeField([terms](const Probes& probes, std::size_t i) {
            return Pull{.drag = terms.x + terms.y * glm::length(probes.motions.velocity.at(i))};
        }));
    }

    Outline gizmo(const Drag& /*drag*/, const Moment& /*moment*/) const override {
        Outline lines;
        for (const double x : {-0.4, -0.1, 0.1, 0.22})
            append(lines, {circleOutline({1, 0, 0}, 0.3)}, {x, 0, 0});
        return lines;
    }
};

} // namespace

const Kind& dragKind() {
    using namespace table;
    static const Kind kind = makeForce<Drag, DragBehaviour>(
        "drag", "Slows particles, as air or water does.",
        {
            number("coefficient", &Drag::coefficient)
                .section("Drag")
                .unit("/s")
                .atLeast(0)
                .keyable()
                .help("At 1, a coasting particle keeps 37% of its speed after a second."),
            number("quadratic", &Drag::quadratic)
                .unit("/m")
                .atLeast(0)
                .keyable()
                .help("Drag by the square of the speed: it checks the fast and spares the slow."),
        },
        {{"Drag", "drag", Drag{}, {-4, 2, 0}}});
    return kind;
}

} // namespace ember
