#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// Notes the moments at which particles set off sub-emitters, and then raises them as events.
/// Each parallel chunk has its own.
class Spawner {
public:
    /// An emitter's particles set off at most this many events in one pass.
    static constexpr std::size_t mostEvents = 1'000'000;

    Spawner(const Emitter& emitter, std::size_t room) : spawns_(&emitter.spawns), room_(room) {}

    /// `place` is where it is in the world, if a wall knows that better than the emitter does.
    void note(Trigger on, const Particle& particle, Ticks time,
              const std::optional<glm::dvec3>& place = {});

    /// For a stretch of flight that includes its end and not its beginning.
    void noteFlight(const Particle& particle, Interval stretch,
                    const std::function<Motion(Ticks)>& motionAt);

    bool overflowed() const { return overflowed_; }
    void raise(const Step& step) const;

private:
    struct Noted {
        Particle particle;
        Ticks time;
        std::size_t spawn;
        std::uint64_t ordinal; ///< Tells it from the particle's others for the same spawn.
        std::optional<glm::dvec3> place{};
    };

    bool hasRoom();

    const std::vector<Spawn>* spawns_;
    std::size_t room_;
    std::vector<Noted> noted_;
    bool overflowed_ = false;
};

bool spawnsOn(const Emitter& emitter, Trigger on);

/// Whether any of its sub-emitters inherits colour.
bool passesOnColor(const Document& document, const Emitter& emitter);

} // namespace ember
