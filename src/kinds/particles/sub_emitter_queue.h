#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember::particles {

/// Records when particles trigger sub-emitters, and later dispatches those records as events. Each
/// parallel chunk has its own queue.
class SubEmitterQueue {
public:
    /// An emitter's particles trigger at most this many events in one pass.
    static constexpr std::size_t maxEvents = 1'000'000;

    SubEmitterQueue(const Emitter& emitter, std::size_t capacity)
        : subEmitters_(&emitter.subEmitters), capacity_(capacity) {}

    /// `worldPosition` overrides the particle's position; see `ParticleCollider::toWorld`. `normal`
    /// is a collision's, in simulation space.
    void record(SubEmitterTrigger trigger, const Particle& particle, Ticks time,
                const std::optional<glm::dvec3>& worldPosition = {},
                const glm::vec3& normal = glm::vec3(0));

    /// Records the in-flight events in `interval`, which includes its end but not its beginning.
    void recordFlight(const Particle& particle, Interval interval,
                      const std::function<dynamics::KinematicState(Ticks)>& motionAt);

    bool overflowed() const { return overflowed_; }
    void dispatch(const sim::Step& step) const;

private:
    struct PendingEvent {
        Particle particle;
        Ticks time;
        std::size_t subEmitterIndex;
        std::uint64_t ordinal; ///< Numbers one particle's events for one sub-emitter.
        std::optional<glm::dvec3> worldPosition{};
        glm::vec3 normal{0};
    };

    bool hasCapacity();

    const std::vector<SubEmitter>* subEmitters_;
    std::size_t capacity_;
    std::vector<PendingEvent> pending_;
    bool overflowed_ = false;
};

bool hasSubEmitterOn(const Emitter& emitter, SubEmitterTrigger trigger);

/// Whether any of the emitter's sub-emitters inherits colour.
bool passesColorToSubEmitters(const model::Document& document, const Emitter& emitter);

} // namespace ember::particles
