#pragma once

#include "kinds/particles/tracer.h"

namespace ember {

/// A particle that may collide: its state at the start of the step, and the constant acceleration
/// and drag on it.
struct Approach {
    std::size_t index;
    Motion motion;
    glm::dvec3 push;
    double drag;
};

/// A SIMD fast path for the commonest collision: one bounce off, or a slide along, a static plane
/// that is the only collider. The results match those of `SweptCollision`.
class Floor {
public:
    /// Empty unless the colliders and settings allow the fast path. The solver keeps references to
    /// all of the arguments.
    static std::optional<Floor> among(std::span<const Wall> walls, const Step& step,
                                      const Emitter& emitter, const Draws& draws);

    /// Moves the candidates that the fast path can handle. Those left in the list need a full
    /// sweep.
    void meet(Pool& pool, std::vector<Approach>& approaches) const;

private:
    struct Meetings;

    Floor(const Panel& panel, const Wall& wall, const Step& step, const Emitter& emitter,
          const Draws& draws)
        : panel_(panel), wall_(wall), step_(step), emitter_(emitter), draws_(draws) {}

    void solve(Meetings& all, std::size_t count) const;
    void record(const Meetings& all, std::size_t lane, const Approach& approach, Pool& pool) const;

    Panel panel_;
    const Wall& wall_;
    const Step& step_;
    const Emitter& emitter_;
    const Draws& draws_;
};

} // namespace ember
