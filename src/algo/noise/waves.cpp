#include "algo/noise/waves.h"

#include "algo/geometry/geometry.h"
#include "algo/geometry/rotation.h"
#include "core/hash.h"
#include "core/portable_math.h"

// Highway compiles this file once for each SIMD target and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algo/noise/waves.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ember::noise::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE void sumLanes(Tag tag, std::span<const PlaneWave> waves,
                         const dynamics::Vec3Batch& positions, std::size_t first,
                         dynamics::Vec3Batch& sums) {
    const auto all = [tag](float value) HWY_ATTR { return hn::Set(tag, value); };
    const auto x = hn::LoadU(tag, &positions[0][first]);
    const auto y = hn::LoadU(tag, &positions[1][first]);
    const auto z = hn::LoadU(tag, &positions[2][first]);
    std::array<hn::Vec<Tag>, 3> sum{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
    for (const PlaneWave& wave : waves) {
        const auto turns = x * all(wave.frequency.x) + y * all(wave.frequency.y) +
                           (z * all(wave.frequency.z) + all(wave.phase));

        // Adding 1.5 × 2²³ and taking it away again rounds to a whole number.
        const auto t = turns - ((turns + all(0x1.8p23F)) - all(0x1.8p23F));
        const auto square = hn::Min(t * t, all(0.25F));
        const auto sine =
            t * (all(0.25F) - square) *
            (all(25.1323F) +
             square * (all(-64.7992F) + square * (all(66.3193F) + square * all(-32.8794F))));
        for (int axis = 0; axis < 3; ++axis)
            sum[axis] = sum[axis] + sine * all(wave.amplitude[axis]);
    }
    for (int axis = 0; axis < 3; ++axis)
        hn::StoreU(sum[axis], tag, &sums[axis][first]);
}

void sumBatch(std::span<const PlaneWave> waves, const dynamics::Vec3Batch& positions,
              std::size_t count, dynamics::Vec3Batch& sums) {
    const hn::ScalableTag<float> wide;
    std::size_t next = 0;
    for (; next + hn::Lanes(wide) <= count; next += hn::Lanes(wide))
        sumLanes(wide, waves, positions, next, sums);
    for (; next < count; ++next)
        sumLanes(hn::CappedTag<float, 1>(), waves, positions, next, sums);
}

} // namespace ember::noise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ember::noise {
namespace {

constexpr int wavesPerOctave = 10;
constexpr double goldenAngleTurns = 0.3819660112501051;

} // namespace

std::vector<PlaneWave> buildWaves(const WaveNoise& noise, std::uint64_t seed) {
    std::vector<PlaneWave> waves;
    waves.reserve(static_cast<std::size_t>(noise.octaves) * wavesPerOctave);
    double weight = 1;
    double power = 0;
    double frequency = 1 / (2 * noise.size);
    CyclePhase phase = noise.phase;
    for (int octave = 0; octave < noise.octaves; ++octave) {
        const std::uint64_t octaveSeed = hashCombine(seed, octave);
        const glm::dvec3 pole = geometry::pointOnCap({0, 1, 0}, 180, hashToUnitInterval(octaveSeed),
                                                     hashToUnitInterval(mixBits(octaveSeed)));
        const geometry::SphericalCap hemisphere(pole, 90);
        for (int i = 0; i < wavesPerOctave; ++i) {
            const auto random = [&](int purpose) {
                return hashToUnitInterval(hashCombine(hashCombine(octaveSeed, i), purpose));
            };

            // Headings are spread evenly over half the sphere, so that none is missed by chance.
            const glm::dvec3 heading =
                hemisphere.pointAt((i + 0.5) / wavesPerOctave, i * goldenAngleTurns);
            glm::dvec3 direction = heading;
            if (noise.flow == FlowType::Free)
                direction = geometry::pointOnCap(heading, 180, random(0), random(1));
            else if (noise.flow == FlowType::Curl)
                direction = geometry::pointOnCap(heading, 90, 1, random(1));

            // To loop, each wave makes whole cycles. Stochastic rounding preserves the mean speed.
            double speed = (0.25 + random(2) / 2) * (i % 2 == 0 ? 1 : -1);
            if (phase.period > 0)
                speed = std::floor(speed * phase.period + random(5)) / phase.period;
            waves.push_back({heading * (frequency * (0.65 + 0.7 * random(3))),
                             static_cast<float>(glm::fract(random(4) + speed * phase.cycles)),
                             direction * weight});
            power += weight * weight / 2;
        }
        weight *= noise.roughness;
        frequency *= 2;
        phase = {phase.cycles * 1.5, phase.period * 1.5};
    }
    for (PlaneWave& wave : waves)
        wave.amplitude *= static_cast<float>(noise.strength / std::sqrt(power));
    return waves;
}

HWY_EXPORT(sumBatch);

void sumWaves(std::span<const PlaneWave> waves, const dynamics::Vec3Batch& positions,
              std::size_t count, dynamics::Vec3Batch& sums) {
    HWY_DYNAMIC_DISPATCH(sumBatch)(waves, positions, count, sums);
}

} // namespace ember::noise
#endif
