#include "model/easing_properties.h"

#include "model/property_table.h"

namespace ember::model {

const Properties& easingProperties() {
    using namespace table;
    static const Properties all = properties<curves::EasingParameters>({
        number("overshoot", &curves::EasingParameters::overshoot)
            .within(0, 100)
            .help("How far a Back easing goes past its key before it returns."),
        number("amplitude", &curves::EasingParameters::amplitude)
            .within(0, 100)
            .help("How far an Elastic easing swings, as a fraction of the change in value."),
        number("period", &curves::EasingParameters::period)
            .within(0.001, 100)
            .dragStep(0.002)
            .help("How long one swing of an Elastic easing lasts, as a fraction of the time "
                  "between the keys."),
    });
    return all;
}

} // namespace ember::model
