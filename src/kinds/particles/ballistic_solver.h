#pragma once

#include "kinds/particles/compiled_emitter.h"

namespace ember::particles {

/// What the caller must act on after a solver has moved particles.
struct MoveReport {
    bool diedEarly = false;
    bool droppedEvents = false;
    bool needsRemainders = false;

    /// When the last of the particles that went out of range would have died. They are reported
    /// until then, so a seek that skips dead particles reports the same.
    Ticks lostUntil = distantPast;
};

/// Moves particles that feel only uniform gravity and drag, collide with nothing and trigger
/// nothing. It gives the same bits as a `ParticleSolver`, whose set-up costs more than the step of
/// a small emitter.
class BallisticSolver {
public:
    /// The particles' own drag. Nothing if the emitter's settings need a `ParticleSolver`.
    static std::optional<double> ownDragOf(const model::Object& object);

    /// Nothing if the emitter, or what acts on it in this step, needs a `ParticleSolver`.
    static std::optional<BallisticSolver> tryCreate(const EmitterStep& step);

    MoveReport moveAll(ParticlePool& pool) const;
    MoveReport moveNewborn(ParticlePool& pool, std::size_t first) const;

private:
    BallisticSolver(const EmitterStep& step, double ownDrag);

    Interval span_;
    glm::dvec3 acceleration_;
    double outerDrag_;
    double ownDrag_;
};

} // namespace ember::particles
