#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// A stretch of a pool, laid out for the integrators.
struct Batch {
    Motions motions;
    std::span<const std::uint64_t> ids;
    Lane inverseMass;
    Lane ownDrag;
};

/// Every force on an emitter's particles at one time, in their own space.
class Influences {
public:
    /// `emitter` holds the settings at the moment's time.
    Influences(const Moment& moment, const Emitter& emitter, const Surroundings& surroundings);

    /// Adds a push off an obstacle, which must outlive this.
    void addBarrier(const Obstacle& obstacle) { barriers_.push_back(&obstacle); }

    struct Steady {
        glm::dvec3 acceleration;
        double drag;
    };

    /// Nothing unless all particles are pulled alike.
    std::optional<Steady> steady() const;

    bool hasQuadraticDrag() const { return fields_.hasQuadraticDrag(); }

    /// Takes up to `batchSize` particles.
    void load(const Pool& pool, std::size_t first, std::size_t end, Batch& batch) const;

    /// For the batch's particles, were they to have `motions`.
    void pullsOn(const Batch& batch, const Motions& motions, Pulls& pulls) const;

private:
    Pull barrierPullAt(const glm::dvec3& point, double inverseMass) const;

    const Emitter& emitter_;
    Draws draws_;
    Ticks time_;
    double stepRate_;
    bool massesDiffer_;
    glm::dmat4 placing_;
    glm::dvec3 gravity_;
    double drag_;
    FieldSum fields_;
    std::vector<const Obstacle*> barriers_;
};

/// Whether particles can have any mass but 1.
bool hasMasses(const Object& object);

} // namespace ember
