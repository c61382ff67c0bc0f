#include "kinds/forces/force_settings.h"

namespace ember::forces {
namespace {

class DragBehaviour : public ForceBehaviour<Drag> {
    bool isConstant(const model::Object& object) const override {
        const auto& drag = object.stored<Drag>();
        return drag.isEverywhere() && drag.quadratic == 0 &&
               !object.isKeyed(model::ObjectPart::Settings);
    }

    void apply(const Drag& drag, const ForceContext& forceContext) const override {
        const auto constantDragField = [](double coefficient) {
            return sim::makeForceField(
                [sample = sim::ForceSample{.drag = static_cast<float>(coefficient)}](
                    const sim::FieldQuery&, std::size_t) { return sample; });
        };
        if (drag.isEverywhere())
            forceContext.influences.drag += drag.coefficient;
        else
            forceContext.addWorldField(constantDragField(drag.coefficient));

        if (drag.quadratic > 0) {
            forceContext.addWorldField(constantDragField(drag.quadratic));
            forceContext.influences.fields.back().hasQuadraticDrag = true;
        }
    }
};

} // namespace

const model::Kind& dragKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<Drag, DragBehaviour>(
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

} // namespace ember::forces
