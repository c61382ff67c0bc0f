#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember::particles {

/// Computes a particle's appearance from its id, age and speed. None of it is stored, so editing
/// the look needs no new simulation. Keyed settings are read at the particle's birth. Use one
/// evaluator per thread.
class AppearanceEvaluator {
public:
    AppearanceEvaluator(const model::Document& document, const model::Object& object);

    /// `storedColor` is the emitter's colour without its keys, in linear light.
    AppearanceEvaluator(const model::Object& object, const ParticleRandom& random,
                        const glm::vec4& storedColor);

    /// Selects the particle and the time for the calls that follow. The particle must outlive them.
    void setParticle(const Particle& particle, Ticks time, const glm::dvec3& worldVelocity);

    /// The colour that a sub-emitter inherits: linear light with straight alpha, before opacity and
    /// emissive are applied.
    glm::vec4 tint() const;

    /// Premultiplied linear light.
    glm::vec4 color() const;
    float opacity() const;
    float size() const;

    /// The size over life along each of the particle's own axes.
    glm::vec3 axisScales() const;

    /// The rotation in degrees.
    double angle() const;

    /// `emitterRotation` and `heading` are in world space, and so is the result, unless the
    /// particle faces the camera.
    glm::quat orientation(const glm::dquat& emitterRotation, const glm::dvec3& heading) const;
    float flipbookFrame(int frames) const;

    /// The inputs and outputs of `evaluateBatch`, for up to `dynamics::batchSize` particles.
    struct Batch {
        const ParticlePool& pool;
        std::size_t first; ///< In the pool.
        std::span<const glm::vec3> worldVelocities;
        std::span<float> ages;
        std::span<float> sizes;
        std::span<glm::vec4> colors;
    };

    /// Computes `size` and `color` for a run of particles at once, with SIMD.
    void evaluateBatch(const Batch& batch, Ticks time);

private:
    /// Reads the keyed settings at a particle's birth.
    void seekBirth(Ticks birth);

    glm::dquat alignedOrientation(const glm::dquat& emitterRotation,
                                  const glm::dvec3& heading) const;
    double sampleUniform(RandomChannel channel) const {
        return random_.uniform(particle_->id, channel);
    }
    double overLife(const curves::LifeCurve& curve, RandomChannel channel) const {
        return random_.sampleCurve(curve, lifeFraction_, particle_->id, channel);
    }

    ParticleRandom random_;
    model::SettingsView<Emitter> settings_;
    const Emitter& emitter_;
    bool isKeyed_;
    std::optional<Ticks> birth_;
    glm::vec4 birthColor_;
    std::optional<glm::vec4> constantTint_; ///< The gradients' product, if all are constant.

    const Particle* particle_ = nullptr;
    double age_ = 0;
    double lifeFraction_ = 0;
    double speedFraction_ = 0; ///< The speed divided by `Emitter::topSpeed`.
};

/// Far enough below the largest half float that many particles can be blended additively.
constexpr double maxParticleEmissive = 4096;

/// Whether particles have a rotation about their three axes, besides their alignment and their
/// spin.
bool rotatesOnThreeAxes(const model::Object& emitter);

} // namespace ember::particles
