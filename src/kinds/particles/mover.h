#pragma once

#include "kinds/particles/floor.h"
#include "kinds/particles/free_flight.h"
#include "kinds/particles/influences.h"
#include "kinds/particles/tracer.h"

namespace ember {

/// Advances an emitter's particles by one step, and raises the events that they trigger.
///
/// Under a uniform force, particles go through one SIMD loop. Otherwise they go through the
/// integrator in batches. In both cases, those that may collide then go to the plane solver, if
/// there is one, or are swept individually.
class Mover {
public:
    /// A particle is removed when its distance in metres or its speed in m/s exceeds this.
    static constexpr float furthest = 1e9F;

    /// What the caller must act on after a move.
    struct Report {
        bool diedEarly = false;
        bool lostAny = false;
        bool droppedEvents = false;
        bool needsRemainders = false;
    };

    explicit Mover(const Step& step);
    Mover(const Mover&) = delete;
    Mover& operator=(const Mover&) = delete;

    /// The caller removes the particles that have died.
    Report moveAll(Pool& pool) const { return move(pool, 0, false); }
    Report moveNewborn(Pool& pool, std::size_t first) const { return move(pool, first, true); }

private:
    /// The output of one parallel chunk.
    struct Outcome {
        Spawner spawner;
        Report report{};

        /// Scratch lists, kept between batches to reuse their memory.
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

    /// Lists, in order, the particles of a batch that need a sweep.
    void listForTracing(const Pool& pool, std::size_t first, const Batch& batch,
                        const Stride& stride, bool areNewborn,
                        std::vector<std::size_t>& list) const;

    /// Advances the result's collision candidates through the step.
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
    bool isTracedExactly_; ///< Whether a sweep's arc is the integrator's own.
    std::optional<Floor> floor_;
    bool tracesAll_;
    bool tracesDying_;
};

} // namespace ember
