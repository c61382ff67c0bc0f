#pragma once

#include "kinds/particles/pool.h"
#include "sim/state.h"

/// Tells a scene's host what particles do; see `sim::ParticleEvent`.
namespace ember::particles {

/// An emitter reports at most this many of each type of event at once.
constexpr std::size_t maxReportedEvents = 1024;

/// A particle as it strikes a collider, in simulation space.
struct Impact {
    Particle particle;
    Ticks time;
    glm::dvec3 normal;
    std::size_t collider; ///< An index into the step's colliders, which its waters follow.
};

/// Keeps nothing unless the host listens.
class ImpactLog {
public:
    explicit ImpactLog(const sim::Step& step);

    bool isWanted() const { return isWanted_; }
    void add(const Impact& impact);
    void report(const sim::Step& step) const;

private:
    bool isWanted_;
    std::vector<Impact> impacts_;
};

inline bool hostListensTo(const sim::Step& step) {
    return step.document.host() && step.until == step.interval.end &&
           step.document.host()->listensToParticles();
}

/// Reports the particles from `first` on that are dead by the end of the step. The host must
/// listen.
void reportDeaths(const sim::Step& step, const ParticlePool& pool, std::size_t first);

} // namespace ember::particles
