#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// Records when particles trigger sub-emitters, and later dispatches those records as events. Each
/// parallel chunk has its own queue.
class Spawner {
public:
    /// An emitter's particles trigger at most this many events in one pass.
    static constexpr std::size_t mostEvents = 1'000'000;

    Spawner(const Emitter& emitter, std::size_t room) : spawns_(&emitter.spawns), room_(room) {}

    /// `worldPosition` overrides the particle's position; see `ParticleCollider::toWorld`.
    void note(Trigger on, const Particle& particle, Ticks time,
              const std::optional<glm::dvec3>& place = {});

    /// Records the in-flight events in `interval`, which includes its end but not its beginning.
    void noteFlight(const Particle& particle, Interval stretch,
                    const std::function<Motion(Ticks)>& motionAt);

    bool overflowed() const { return overflowed_; }
    void raise(const Step& step) const;

private:
    struct Noted {
        Particle particle;
        Ticks time;
        std::size_t spawn;
        std::uint64_t ordinal; ///< Numbers one particle's events for one sub-emitter.
        std::optional<glm::dvec3> place{};
    };

    bool hasRoom();

    const std::vector<Spawn>* spawns_;
    std::size_t room_;
    std::vector<Noted> noted_;
    bool overflowed_ = false;
};

bool spawnsOn(const Emitter& emitter, Trigger on);

/// Whether any of the emitter's sub-emitters inherits colour.
bool passesOnColor(const Document& document, const Emitter& emitter);

} // namespace ember
