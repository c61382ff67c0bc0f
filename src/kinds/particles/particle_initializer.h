#pragma once

#include "algo/geometry/geometry.h"
#include "kinds/particles/emission_schedule.h"
#include "kinds/particles/pool.h"
#include "sim/surface_source.h"

namespace ember::particles {

/// Computes a particle's initial state from its birth alone, reading the emitter's settings and
/// pose at that exact time. A fast emitter therefore leaves an even stream, and one that teleports
/// leaves no streak.
class ParticleInitializer {
public:
    explicit ParticleInitializer(const EmitterStep& step);

    /// `onSurface` is where it starts, if the emitter emits from an object.
    Particle initialize(const Birth& birth, const sim::SurfacePoint* onSurface);

private:
    void evaluateAt(Ticks time);

    /// These three return world-space values.
    procedural::ScatterPoint sampleStartPoint(std::uint64_t id,
                                              const sim::SurfacePoint* onSurface) const;
    glm::dvec3 sampleDirection(std::uint64_t id, const glm::dvec3& outward) const;
    glm::dvec3 emitterVelocityAt(const glm::dvec3& point, Ticks time) const;

    const model::Document& document_;
    const model::Object& object_;
    const ParticleRandom& random_;
    model::SettingsView<Emitter> settings_;
    const Emitter& emitter_;
    const sim::Pose* pose_; ///< The still pose, or else `movedPose_`.
    bool isMoving_;
    bool isKeyed_;
    bool sourceVaries_;

    std::optional<Ticks> time_;
    LaunchCone cone_;
    std::optional<sim::Pose> movedPose_;
    std::optional<sim::PointSource> source_;
};

/// The particle's velocity, clamped to the emitter's speed limit if there is one.
glm::dvec3 clampToSpeedLimit(const Emitter& emitter, const ParticleRandom& random,
                             const Particle& particle, Ticks time);

/// The start point of each birth on the emitter's source object. Births that have none, such as
/// those in a hole, are removed.
std::vector<sim::SurfacePoint> placeBirthsOnSurface(const EmitterStep& step,
                                                    std::vector<Birth>& births);

} // namespace ember::particles
