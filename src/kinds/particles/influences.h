#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// A run of a pool's particles, laid out for the integrators.
struct Batch {
    Motions motions;
    std::span<const std::uint64_t> ids;
    Lane inverseMass;
    Lane ownDrag;
};

/// Every force on an emitter's particles at one time, in their simulation space.
class Influences {
public:
    /// `emitter` holds the settings at the context's time.
    Influences(const Moment& moment, const Emitter& emitter, const Surroundings& surroundings);

    /// Adds a soft barrier that repels particles. The obstacle must outlive this object.
    void addBarrier(const Obstacle& obstacle) { barriers_.push_back(&obstacle); }

    /// An acceleration and a drag that are the same for every particle.
    struct Steady {
        glm::dvec3 acceleration;
        double drag;
    };

    /// Empty if the force differs between particles.
    std::optional<Steady> steady() const;

    bool hasQuadraticDrag() const { return fields_.hasQuadraticDrag(); }

    /// Fills `batch` with up to `batchSize` particles.
    void load(const Pool& pool, std::size_t first, std::size_t end, Batch& batch) const;

    /// Evaluates the forces on the batch's particles at the positions and velocities in `states`.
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
