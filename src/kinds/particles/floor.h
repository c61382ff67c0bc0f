#pragma once

#include "kinds/particles/tracer.h"

namespace ember {

/// A particle that may touch something, as the step begins, and the steady pull on it.
struct Approach {
    std::size_t index;
    Motion motion;
    glm::dvec3 push;
    double drag;
};

/// The commonest contact, done for many particles at once with SIMD: one bounce off the only
/// collider, a plane that stands still, or a slide along it. It gives what `Tracer` would.
class Floor {
public:
    /// Nothing unless the emitter's walls and settings allow it. It keeps all that it is given.
    static std::optional<Floor> among(std::span<const Wall> walls, const Step& step,
                                      const Emitter& emitter, const Draws& draws);

    /// Moves those that it can, and leaves in the list the ones that must be traced after all.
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
