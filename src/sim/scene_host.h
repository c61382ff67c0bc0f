#pragma once

#include "sim/influence_cache.h"
#include "sim/pose_override.h"

namespace ember::sim {

/// Something that a particle did, which a game may answer with a sound or with damage.
struct ParticleEvent {
    enum class Type { Collision, Death };

    Type type;
    Ticks time;
    model::ObjectId emitter;
    std::uint64_t particle;
    glm::dvec3 position;
    glm::dvec3 velocity; ///< In a collision, that before the impact.
    glm::dvec3 normal{0};
    std::uint32_t colliderId = 0; ///< See `Collider::hostId`.

    void transform(const glm::dmat4& matrix) {
        position = geometry::transformPoint(matrix, position);
        velocity = glm::dmat3(matrix) * velocity;
        normal = geometry::normalizeOr(glm::dmat3(matrix) * normal, glm::dvec3(0));
    }
};

/// What plays a scene and places it: a game, or an effect instance in another scene. Times and
/// positions are those of the scene that is played.
class SceneHost {
public:
    virtual ~SceneHost() = default;

    /// Whether `rootAt` places anything, and whether it places a 3D object that has no parent.
    virtual bool movesRoot() const = 0;
    virtual bool moves(const model::Object& object) const = 0;
    /// The scene's root transform. Particles in world space do not follow it.
    virtual PoseDelta rootAt(Ticks time) const = 0;

    /// While false, emitters make no new particles, except in response to events.
    virtual bool isEmittingAt(Ticks time) const = 0;

    /// The forces, colliders and water around the scene, over `interval`. Null if there are none.
    /// They must not outlive the host.
    virtual std::shared_ptr<const Influences> influencesOver(Interval interval) const = 0;

    /// Keeps the influences of the scene's own providers, which differ from one host to another.
    virtual InfluenceCache& influenceCache() const = 0;

    /// Events come only from whole steps, on any thread. Listening changes no result.
    virtual bool listensToParticles() const = 0;
    virtual void report(ParticleEvent event) const = 0;
};

inline bool isEmittingAt(const model::Document& document, Ticks time) {
    return !document.host() || document.host()->isEmittingAt(time);
}

} // namespace ember::sim
