#include "kinds/forces/force_settings.h"

namespace ember {
namespace {

class DragBehaviour : public ForceBehaviour<Drag> {
    void act(const Drag& drag, const Action& action) const override {
        const auto steady = [](double coefficient) {
            return makeField([pull = Pull{.drag = static_cast<float>(coefficient)}](
                                 const Probes&, std::size_t) { return pull; });
        };
        if (drag.isEverywhere())
            action.surroundings.drag += drag.coefficient;
        else
            action.addInWorld(steady(drag.coefficient));

        if (drag.quadratic > 0) {
            action.addInWorld(steady(drag.quadratic));
            action.surroundings.fields.back().hasQuadraticDrag = true;
        }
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
                .label("Linear drag")
                .unit("/s")
                .atLeast(0)
                .keyable()
                .keywords("damping, air resistance, friction")
                .help("Slows particles in proportion to their speed. At 1, a coasting particle "
                      "keeps 37% of its speed after a second."),
            number("quadratic", &Drag::quadratic)
                .label("Quadratic drag")
                .unit("/m")
                .atLeast(0)
                .keyable()
                .keywords("air resistance, terminal velocity")
                .help("Slows particles by the square of their speed, so fast ones brake hard and "
                      "slow ones barely at all."),
        },
        {{"Drag", "drag", Drag{}, {-4, 2, 0}}});
    return kind;
}

} // namespace ember
