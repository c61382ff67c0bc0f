#include "algo/dynamics/quadratic_drag.h"

#include <algorithm>

namespace ember::dynamics {

KinematicState integrateQuadraticDrag(const DragLaw& law, const glm::dvec3& velocity,
                                      double seconds) {
    // After this many substeps the body is at terminal velocity, where one long substep is exact.
    constexpr int maxSubsteps = 400;

    const double terminalSpeed = std::sqrt(glm::length(law.acceleration) / law.quadratic);
    KinematicState state{glm::dvec3(0), velocity};
    for (int substep = 1; seconds > 0; ++substep) {
        const double speed = glm::length(state.velocity);
        const double lossRate = law.quadratic * std::max(speed, terminalSpeed);
        const double span =
            substep < maxSubsteps ? std::min(seconds, stiffDragLoss / lossRate) : seconds;
        const glm::dvec3 halfway = (state.velocity + law.acceleration * (span / 2)) /
                                   (1 + (law.linear + law.quadratic * speed) * (span / 2));
        state = BallisticStep(law.linear + law.quadratic * glm::length(halfway), span)
                    .advance(state, law.acceleration);
        seconds -= span;
    }
    return state;
}

} // namespace ember::dynamics
