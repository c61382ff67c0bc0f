#pragma once

#include "model/document.h"

namespace ember::sim {

/// What is needed to evaluate an object: its document and a time.
struct EvalContext {
    const model::Document& document;
    const model::Object& object;
    Ticks time;

    /// The phase of a pattern that changes with time. A kind that takes its phase from here can be
    /// looped seamlessly.
    CyclePhase cyclePhase(double cyclesPerSecond) const {
        return cyclePhaseAt(time, cyclesPerSecond, document.loop());
    }
};

} // namespace ember::sim
