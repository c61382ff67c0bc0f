#pragma once

#include "algo/dynamics/ballistic_step.h"
#include "algo/dynamics/lanes.h"
#include "core/buffer.h"
#include "core/split_float.h"
#include "core/time.h"

#include <array>
#include <span>

namespace ember::particles {

/// A particle's collision history.
struct ContactState {
    std::uint16_t bounces = 0;
    std::uint16_t stuckTo = 0; ///< One more than the collider's index; 0 while it is free.
    float landedAge = std::numeric_limits<float>::infinity(); ///< Age at its first landing.
};

/// Slower than this, in m/s, a particle is at rest, and its velocity gives no direction.
constexpr float restingSpeedLimit = 1e-5F;

/// A particle is removed when its distance in metres or its speed in m/s exceeds this.
constexpr float maxParticleMagnitude = 1e9F;

inline bool isInRange(const glm::vec3& position, const glm::vec3& velocity) {
    const auto along = [&](int axis) {
        return std::abs(position[axis]) + std::abs(velocity[axis]);
    };
    return along(0) + along(1) + along(2) < maxParticleMagnitude;
}

/// A copy of one particle's attributes, gathered from its pool.
struct Particle {
    std::uint64_t id = 0;
    dynamics::KinematicState motion; ///< In simulation space.
    Ticks birth = 0;
    Ticks death = 0; ///< It is alive from `birth` up to, but not at, this time.
    ContactState contacts{};
    float mass = 1;
    glm::vec3 tint{1}; ///< From its parent or its pixel, in linear light.

    std::uint64_t lineage = 0; ///< Shared by all the particles of one parent.

    glm::vec3 heading{0};  ///< Its velocity when it last moved freely; 0 if it never has.
    glm::vec3 up{0, 1, 0}; ///< The normal that it was aligned to, in the world.

    /// The particle's age as a fraction of its lifetime.
    double lifeFractionAt(Ticks time) const {
        return death > birth
                   ? static_cast<double>(time - birth) / static_cast<double>(death - birth)
                   : 0;
    }
};

/// Particles as a structure of arrays. An optional array that is not stored is empty.
struct ParticleArrays {
    /// The arrays that are stored besides the basic 48 bytes per particle. A change takes effect at
    /// the next resize.
    struct OptionalArrays {
        bool contacts = false;
        bool mass = false;
        bool tint = false;
        bool lineage = false;
        bool heading = false;
        bool up = false;
        bool remainders = false; ///< See `core/split_float.h`.
        std::size_t trailSlots = 0;

        bool operator==(const OptionalArrays&) const = default;
    };

    OptionalArrays optionalArrays;
    std::array<std::span<float>, 3> position;
    std::array<std::span<float>, 3> velocity;
    std::span<std::uint64_t> id;
    std::span<Ticks> birth;
    std::span<Ticks> death;
    std::span<ContactState> contacts;
    std::span<float> mass;
    std::span<glm::vec3> tint;
    std::span<std::uint64_t> lineage;
    std::span<glm::vec3> heading;
    std::span<glm::vec3> up;
    std::array<std::span<float>, 3> remainder; ///< Of the position.
    std::span<glm::vec3> trails;
};

/// An emitter's living particles, in order of arrival. The arrays share one block, in which they
/// grow at the back and drop from the front, so a steady effect allocates nothing.
class ParticlePool : public ParticleArrays {
public:
    ParticlePool() = default;
    ParticlePool(const ParticlePool& other); ///< Parallel, since it is most of a checkpoint's cost.
    ParticlePool& operator=(const ParticlePool&) = delete;

    std::size_t size() const { return id.size(); }
    std::size_t bytes() const { return size() * bytesPerParticle_; }

    /// The caller must `set` the particles that this adds.
    void resize(std::size_t count);

    /// These start to load a small pool into the cache, since its arrays are too short for the
    /// processor to do so. The first loads what a step needs, and the second what a frame adds.
    void prefetchForStep() const;
    void prefetchForFrame() const;

    /// Replaces its particles by those of `other` from `begin` to `end`.
    void assign(const ParticlePool& other, std::size_t begin, std::size_t end);

    /// `time` itself if no particle was born earlier.
    Ticks earliestBirthBefore(Ticks time) const;

    glm::vec3 positionAt(std::size_t i) const {
        return {position[0][i], position[1][i], position[2][i]};
    }
    glm::dvec3 exactPositionAt(std::size_t i) const {
        const glm::dvec3 rounded = positionAt(i);
        return optionalArrays.remainders
                   ? rounded + glm::dvec3(remainder[0][i], remainder[1][i], remainder[2][i])
                   : rounded;
    }
    glm::vec3 velocityAt(std::size_t i) const {
        return {velocity[0][i], velocity[1][i], velocity[2][i]};
    }

    Particle get(std::size_t i) const {
        return {id[i],
                {exactPositionAt(i), velocityAt(i)},
                birth[i],
                death[i],
                optionalArrays.contacts ? contacts[i] : ContactState(),
                optionalArrays.mass ? mass[i] : 1,
                optionalArrays.tint ? tint[i] : glm::vec3(1),
                optionalArrays.lineage ? lineage[i] : 0,
                optionalArrays.heading ? heading[i] : glm::vec3(0),
                optionalArrays.up ? up[i] : glm::vec3(0, 1, 0)};
    }
    /// A coordinate keeps a remainder only if it was far from the origin at `start`, the position
    /// at the beginning of the step. By then the pool has the remainder arrays, so the result does
    /// not depend on other particles.
    void set(std::size_t index, const Particle& particle, const glm::vec3& start);
    void setMotion(std::size_t index, const dynamics::KinematicState& motion,
                   const glm::vec3& start);

    /// Stores a batch that began at `from`. `moved` holds displacements on entry and positions on
    /// return.
    void storeMoved(std::size_t first, const dynamics::KinematicBatch& from,
                    dynamics::KinematicBatch& moved);

    /// The same for one particle.
    void storeMoved(std::size_t index, const glm::vec3& displacement, const glm::vec3& newVelocity);

    /// Whether any particle in the range needs remainders that the pool does not have yet.
    bool needsRemainders(std::size_t begin, std::size_t end) const;
    bool needsRemainders(std::size_t i) const {
        return !optionalArrays.remainders && farAxesAt(i) > 0;
    }
    void addRemainders();

    /// Sets the heading of each freely moving particle to its velocity.
    void recordHeadings();

    /// Removes the particles from index `first` on that are dead by `time`, keeping the order of
    /// the rest. Returns the earliest death time among the survivors in that range.
    Ticks removeDead(Ticks time, std::size_t first);

    /// Removes the dead of a small pool more quickly, if they are all at its front. Otherwise it
    /// returns false and changes nothing.
    bool tryRemoveOldest(Ticks time);

private:
    int farAxesAt(std::size_t i) const {
        const auto isFar = [&](int axis) {
            return std::abs(position[axis][i]) >= splitFloatThreshold ? 1 : 0;
        };
        return isFar(0) + isFar(1) + isFar(2);
    }

    /// Gives the pool a new block with its present optional arrays, and leaves it empty.
    void allocate(std::size_t capacity);
    void reallocate(std::size_t capacity);
    /// Replaces the particles, within the capacity. An array that `other` lacks gets default
    /// values.
    void copyFrom(const ParticleArrays& other, std::size_t begin, std::size_t end);
    void moveToFront();
    void keepOnly(std::size_t begin, std::size_t end);

    Buffer<std::byte> block_;
    OptionalArrays arraysInBlock_;
    std::size_t bytesPerParticle_ = 0;
    std::size_t capacity_ = 0;
    std::size_t dropped_ = 0; ///< The unused entries in front of each array.
};

} // namespace ember::particles
