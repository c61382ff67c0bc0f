#include "kinds/particles/appearance_evaluator.h"

#include <bit>
#include <cfloat>

namespace ember::particles {
namespace {

using dynamics::FloatBatch;

float clampFromZero(float value, float max) {
    const float below = value > max ? max : value;
    return value > 0 ? below : 0;
}

/// One array to a loop, or the compiler finds too many possible overlaps to use SIMD.
template <class Transform>
void transformInPlace(std::span<float> values, Transform transform) {
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = transform(i, values[i]);
}

/// Exact for durations of up to 73 days. AVX2 has no conversion of its own from 64-bit integers.
double durationToDouble(Ticks duration) {
    constexpr double bias = 0x1p52;
    constexpr Ticks longest = (Ticks{1} << 52U) - 1;
    const Ticks clamped = duration < 0 ? 0 : duration < longest ? duration : longest;
    return std::bit_cast<double>(clamped | std::bit_cast<Ticks>(bias)) - bias;
}

void computeAges(const Ticks* births, const Ticks* deaths, Ticks time, std::span<float> ages,
                 FloatBatch& lifeFractions) {
    dynamics::withSimd([=, &lifeFractions] {
        for (std::size_t i = 0; i < ages.size(); ++i) {
            const double age = durationToDouble(time - births[i]);
            const double lifetime = durationToDouble(deaths[i] - births[i]);
            ages[i] = static_cast<float>(age * (1.0 / ticksPerSecond));
            lifeFractions[i] = static_cast<float>(age / (lifetime > 1 ? lifetime : 1));
        }
    });
}

/// Samples curves and gradients for a run of particles, each with its own random blend.
class BatchSampler {
public:
    BatchSampler(const ParticleRandom& random, std::span<const std::uint64_t> ids)
        : random_(random), ids_(ids) {}

    float uniform(std::size_t i, RandomChannel channel) const {
        return static_cast<float>(random_.uniform(ids_[i], channel));
    }

    FloatBatch sample(const curves::LifeCurve& curve, const FloatBatch& fractions,
                      RandomChannel channel) const {
        FloatBatch values;
        curve.min.evaluate({fractions.data(), ids_.size()}, {values.data(), ids_.size()});
        if (curve.max) {
            FloatBatch others;
            curve.max->evaluate({fractions.data(), ids_.size()}, {others.data(), ids_.size()});
            for (std::size_t i = 0; i < ids_.size(); ++i)
                values[i] += (others[i] - values[i]) * uniform(i, channel);
        }
        return values;
    }

    void multiply(const curves::Gradient& gradient, const FloatBatch& fractions,
                  bool variesChannels, std::span<glm::vec4> colors) const {
        if (gradient.isConstant() && gradient.min.at(0) == glm::vec4(1))
            return;
        if (!gradient.max)
            return gradient.min.multiply({fractions.data(), ids_.size()}, colors);
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            colors[i] *= gradient.at(fractions[i], [&] {
                using enum RandomChannel;
                return variesChannels ? glm::vec4(uniform(i, Red), uniform(i, Green),
                                                  uniform(i, Blue), uniform(i, Alpha))
                                      : glm::vec4(uniform(i, Red));
            });
        }
    }

private:
    const ParticleRandom& random_;
    std::span<const std::uint64_t> ids_;
};

} // namespace

void AppearanceEvaluator::evaluateBatch(const Batch& batch, Ticks time) {
    const std::size_t count = batch.colors.size();
    const ParticlePool& pool = batch.pool;
    const BatchSampler sampler(random_, {&pool.id[batch.first], count});
    FloatBatch life;
    computeAges(&pool.birth[batch.first], &pool.death[batch.first], time, batch.ages, life);

    // What a particle is born with.
    FloatBatch emissive;
    FloatBatch speed;
    const auto readSettings = [&](std::size_t first, std::size_t length) {
        seekBirth(pool.birth[batch.first + first]);
        dynamics::withSimd([&] {
            std::fill_n(&batch.colors[first], length, birthColor_);
            std::fill_n(&batch.sizes[first], length, static_cast<float>(emitter_.size.min));
            std::fill_n(&emissive[first], length, static_cast<float>(emitter_.emissive));
        });
        for (std::size_t i = first; emitter_.size.min != emitter_.size.max && i < first + length;
             ++i)
            batch.sizes[i] = static_cast<float>(
                emitter_.size.lerp(random_.uniform(pool.id[batch.first + i], RandomChannel::Size)));
        const bool usesSpeed =
            !emitter_.sizeBySpeed.isConstant() || !emitter_.colorBySpeed.isConstant();
        for (std::size_t i = first; usesSpeed && i < first + length; ++i)
            speed[i] =
                glm::length(batch.worldVelocities[i]) / static_cast<float>(emitter_.topSpeed);
    };
    for (std::size_t i = 0; i < count; i += isKeyed_ ? 1 : count)
        readSettings(i, isKeyed_ ? 1 : count);

    for (std::size_t i = 0; pool.optionalArrays.tint && i < count; ++i)
        batch.colors[i] *= glm::vec4(pool.tint[batch.first + i], 1);
    FloatBatch gradientPositions;
    for (std::size_t i = 0; !emitter_.randomColor.isConstant() && i < count; ++i)
        gradientPositions[i] = sampler.uniform(i, RandomChannel::RandomColor);
    sampler.multiply(emitter_.randomColor, gradientPositions, false, batch.colors);
    sampler.multiply(emitter_.colorOverLife, life, emitter_.varyChannels, batch.colors);
    sampler.multiply(emitter_.colorBySpeed, speed, false, batch.colors);

    const FloatBatch sizeOverLife =
        sampler.sample(emitter_.sizeOverLife, life, RandomChannel::SizeCurve);
    const FloatBatch sizeBySpeed =
        sampler.sample(emitter_.sizeBySpeed, speed, RandomChannel::SizeCurve);
    const FloatBatch emissiveOverLife =
        sampler.sample(emitter_.emissiveOverLife, life, RandomChannel::Emissive);
    FloatBatch opacity = sampler.sample(emitter_.opacityOverLife, life, RandomChannel::Opacity);
    FloatBatch coverage = sampler.sample(emitter_.additiveOverLife, life, RandomChannel::Additive);
    const float maxAdditive = emitter_.canFadeToAdditive() ? 1 : 0;
    dynamics::withSimd([&] {
        constexpr auto maxSize = static_cast<float>(model::maxPropertyValue);
        const std::span sizes = batch.sizes;
        const std::span colors = batch.colors;
        transformInPlace(sizes, [&](std::size_t i, float size) {
            return clampFromZero(size * clampFromZero(sizeOverLife[i], FLT_MAX) * sizeBySpeed[i],
                                 maxSize);
        });
        transformInPlace({emissive.data(), colors.size()}, [&](std::size_t i, float gain) {
            return clampFromZero(gain * emissiveOverLife[i], maxParticleEmissive);
        });
        transformInPlace({opacity.data(), colors.size()},
                         [](std::size_t, float value) { return clampFromZero(value, 1); });
        transformInPlace({coverage.data(), colors.size()},
                         [maxAdditive](std::size_t, float additive) {
                             return 1 - clampFromZero(additive, maxAdditive);
                         });
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const float alpha = colors[i].a * opacity[i];
            colors[i] = {glm::vec3(colors[i]) * emissive[i] * alpha, coverage[i] * alpha};
        }
    });
}

} // namespace ember::particles
