#include "kinds/forces/forces.h"

#include "model/property_table.h"

namespace ember {
namespace {

struct Drag {
    double coefficient = 0.5;
};

class DragBehaviour : public ForceBehaviour {
public:
    void contribute(const Document& /*document*/, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        surroundings.drag += object.settingsAt<Drag>(interval.middle()).coefficient;
    }
};

Properties dragProperties() {
    using namespace table;
    return properties<Drag>({
        number("coefficient", &Drag::coefficient)
            .section("Drag")
            .unit("/s")
            .atLeast(0)
            .keyable()
            .help("At 1, a coasting particle keeps 37% of its speed after a second."),
    });
}

} // namespace

const Kind& dragKind() {
    static const Kind kind =
        makeKind<Drag>("drag", "Slows every particle in proportion to its speed.", dragProperties())
            .doing<DragBehaviour>()
            .offering({{"Drag", "drag", Drag{}, {-4, 2, 0}}});
    return kind;
}

} // namespace ember
