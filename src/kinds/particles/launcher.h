#pragma once

#include "algo/geometry/geometry.h"
#include "kinds/particles/pool.h"
#include "kinds/particles/schedule.h"

namespace ember {

/// Computes a particle's initial state from its birth alone, reading the emitter's settings and
/// pose at that exact time. A fast emitter therefore leaves an even stream, and one that teleports
/// leaves no streak.
class Launcher {
public:
    Launcher(const Document& document, const Object& object);

    Particle launch(const Birth& birth);

private:
    void moveTo(Ticks time);

    /// These three return world-space values.
    Spot startingSpot(std::uint64_t id) const;
    glm::dvec3 heading(std::uint64_t id, const glm::dvec3& outward) const;
    glm::dvec3 ownVelocityAt(const glm::dvec3& point, Ticks time) const;

    const Document& document_;
    const Object& object_;
    Draws draws_;
    Emitter emitter_;
    bool moves_;
    bool isKeyed_;
    bool sourceVaries_;

    std::optional<Ticks> time_;
    Pose pose_;
    glm::dvec3 direction_{0, 1, 0}; ///< A unit vector.
    SphericalCap cone_{direction_, 0};
    std::optional<Source> source_;
};

/// The particle's velocity, clamped to the emitter's speed limit if there is one.
glm::dvec3 withinSpeedLimit(const Emitter& emitter, const Draws& draws, const Particle& particle,
                            Ticks time);

} // namespace ember
