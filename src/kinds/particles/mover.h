#pragma once

#include "kinds/particles/floor.h"
#include "kinds/particles/free_flight.h"
#include "kinds/particles/influences.h"
#include "kinds/particles/tracer.h"

namespace ember {

/// Takes an emitter's particles through one step, and raises the events that they set off.
///
/// Particles that are all pulled alike go through one SIMD loop. Others go through the integrator
/// in batches. Either way, those that may touch something are then left to the floor, if there is
/// one, or traced one by one.
class Mover {
public:
    /// A particle that gets further away or faster than this, in metres and seconds, is removed.
    static constexpr float furthest = 1e9F;

    struct Report {
        bool diedEarly = false;
        bool lostAny = false;
        bool droppedEvents = false;
        bool needsRemainders = false;
    };

    explicit Mover(const Step& step);
    Mover(const Mover&) = delete;
    Mover& operator=(const Mover&) = delete;

    /// Those that have died are left for the caller to remove.
    Report moveAll(Pool& pool) const { return move(pool, 0, false); }
    Report moveNewborn(Pool& pool, std::size_t first) const { return move(pool, first, true); }

private:
    /// What one parallel chunk has to tell.
    struct Outcome {
        Spawner spawner;
        Report report{};

        /// Kept from batch to batch only for their room.
        std::vector<std::size_t> near{};
        std::vector<Approach> approaches{};
    };

    /// The result of integrating a batch. Its positions are displacements until they are stored.
    struct Stride {
        Motions motions;
        Pulls pulls;
    };

    Report move(Pool& pool, std::size_t first, bool areNewborn) const;
    void moveAlike(Pool& pool, Chunk chunk, const Influences::Steady& pull, Outcome& outcome) const;
    void moveBatch(Pool& pool, Chunk chunk, bool areNewborn, Outcome& outcome) const;
    void keepToSpeedLimits(const Pool& pool, std::size_t first, const Batch& batch,
                           const Lane& seconds, Stride& stride) const;
    void stayRooted(const Pool& pool, Chunk chunk, Outcome& outcome) const;

    /// Lists those of a batch that must be traced, in order.
    void listForTracing(const Pool& pool, std::size_t first, const Batch& batch,
                        const Stride& stride, bool areNewborn,
                        std::vector<std::size_t>& list) const;

    /// Takes the outcome's approaches through the step.
    void trace(Pool& pool, bool areNewborn, Outcome& outcome) const;
    void finish(Pool& pool, std::size_t index, Particle particle, const glm::vec3& start,
                Outcome& outcome) const;

    const Step& step_;
    Emitter emitter_;
    Draws draws_;
    std::vector<Wall> walls_;
    Hazards hazards_;
    Influences influences_;
    Tracer tracer_;
    bool isTracedExactly_; ///< Whether the tracer's flight is the same as the integrator's.
    std::optional<Floor> floor_;
    bool tracesAll_;
    bool tracesDying_;
};

} // namespace ember
