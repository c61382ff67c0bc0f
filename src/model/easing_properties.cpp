#include "model/easing_properties.h"

#include "model/property_table.h"

namespace ember {

const Properties& easingProperties() {
    using namespace table;
    static const Properties all = properties<EasingShape>({
        number("overshoot", &EasingShape::overshoot)
            .within(0, 100)
            .help("How far a back easing goes past its key."),
        number("amplitude", &EasingShape::amplitude)
            .within(0, 100)
            .help("The swing of an elastic easing, as a share of the change in value."),
        number("period", &EasingShape::period)
            .within(0.001, 100)
            .dragStep(0.002)
            .help("One swing of an elastic easing, as a share of the eased time."),
    });
    return all;
}

} // namespace ember
