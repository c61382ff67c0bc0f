#include "algo/dynamics/quadratic_drag.h"

#include <algorithm>

namespace ember {

Motion flyWithQuadraticDrag(const DragLaw& law, const glm::dvec3& velocity, double seconds) {
    // After this many substeps the body is at terminal velocity, where one long substep is exact.
    constexpr int mostSubsteps = 400;

    const double terminalSpeed = std::sqrt(glm::length(law.push) / law.quadratic);
    Motion motion{glm::dvec3(0), velocity};
    for (int substep = 1; seconds > 0; ++substep) {
        const double speed = glm::length(motion.velocity);
        const double lossRate = law.quadratic * std::max(speed, terminalSpeed);
        const double span =
            substep < mostSubsteps ? std::min(seconds, stiffDragLoss / lossRate) : seconds;
        const glm::dvec3 halfway = (motion.velocity + law.push * (span / 2)) /
                                   (1 + (law.linear + law.quadratic * speed) * (span / 2));
        motion = Flight(law.linear + law.quadratic * glm::length(halfway), span)
                     .advance(motion, law.push);
        seconds -= span;
    }
    return motion;
}

} // namespace ember
