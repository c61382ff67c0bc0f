#include "algo/volumes/volume_detail.h"

#include "algo/noise/value_noise.h"
#include "algo/volumes/voxel_sampler.h"
#include "core/parallel.h"

namespace ember::volumes {
namespace {

using dynamics::Float4;

/// At a strength of 1: a displacement in feature sizes, and a change of density.
constexpr float displacementGain = 0.8F;
constexpr float densityGain = 0.5F;

/// Noise that follows a flow, as a flow map does. Two copies are carried along for half a period
/// each way, and each is renewed while the other hides it.
class FlowNoise {
public:
    FlowNoise(const VolumeDetail& detail, const glm::vec3& origin)
        : noise_(noise::ValueNoise::instance()), frequency_(1 / detail.size), origin_(origin),
          ages_(glm::vec2(detail.phase - 0.5F, glm::fract(detail.phase + 0.5F) - 0.5F) *
                detail.period) {
        const float first = 1 - std::abs(2 * detail.phase - 1);
        weights_ = glm::normalize(glm::vec2(first, 1 - first)) * detail.strength;
    }

    Float4 at(Float4 point, Float4 velocity) const {
        Float4 sum{};
        for (int copy = 0; copy < 2; ++copy) {
            const Float4 start = point - velocity * ages_[copy];
            sum += weights_[copy] *
                   noise_.evolvingAt(
                       (glm::vec3(start[0], start[1], start[2]) + origin_) * frequency_, 0);
        }
        return sum;
    }

private:
    const noise::ValueNoise& noise_;
    float frequency_;
    glm::vec3 origin_;
    glm::vec2 ages_;
    glm::vec2 weights_;
};

} // namespace

int detailMarginOf(const VolumeDetail& detail, float maxCellsPerSecond) {
    constexpr float widest = 12;
    return 2 + static_cast<int>(std::min(detail.lag * maxCellsPerSecond +
                                             detail.strength * detail.size * displacementGain,
                                         widest));
}

Volume withDetail(const Volume& volume, std::size_t maxCells) {
    const VolumeDetail& detail = volume.detail.value();
    const glm::ivec3 doubled(2, 2, volume.size.z > 1 ? 2 : 1);
    const bool hasNoise = detail.strength > 0;
    const glm::ivec3 factor =
        hasNoise && volume.cellCount() * 4 * doubled.z <= maxCells ? doubled : glm::ivec3(1);

    Volume fine{.bounds = volume.bounds,
                .size = volume.size * factor,
                .toWorld = volume.toWorld,
                .shading = volume.shading};
    fine.extinction.resize(fine.cellCount());
    fine.heat.resize(fine.cellCount());

    Buffer<glm::vec4> contents(volume.cellCount());
    Buffer<glm::vec4> velocities(volume.cellCount());
    const glm::vec3 cellsPerMetre = 1.0 / volume.cellSize();
    for (std::size_t i = 0; i < contents.size(); ++i) {
        contents[i] = {volume.extinction[i], volume.heat[i], 0, 0};
        velocities[i] = {volume.velocities[i] * cellsPerMetre, 0};
    }
    const VoxelSampler contentsSampler(contents, volume.size);
    const VoxelSampler velocitySampler(velocities, volume.size);
    const FlowNoise noise(detail, volume.bounds.min / volume.cellSize());
    const Float4 step{1 / static_cast<float>(factor.x), 1 / static_cast<float>(factor.y),
                      1 / static_cast<float>(factor.z), 0};

    forEachChunk(static_cast<std::size_t>(fine.size.y) * fine.size.z, 64, [&](Chunk rows) {
        dynamics::withSimd([&] {
            for (auto row = static_cast<int>(rows.begin); row < static_cast<int>(rows.end); ++row) {
                const glm::vec2 across(row % fine.size.y, row / fine.size.y);
                for (int x = 0; x < fine.size.x; ++x) {
                    Float4 point =
                        (Float4{static_cast<float>(x), across.x, across.y, 0} + 0.5F) * step;
                    const Float4 velocity = velocitySampler.at(point);
                    const Float4 source = point - velocity * detail.lag;
                    Float4 value = contentsSampler.at(source);

                    // Noise is computed only in cells that hold smoke or heat.
                    if (hasNoise && value[0] + value[1] > 0) {
                        const Float4 offset = noise.at(point, velocity);
                        const float gasWeight = std::min(200 * (value[0] + value[1]), 1.0F);
                        value = contentsSampler.at(
                            source + offset * (gasWeight * detail.size * displacementGain));
                        value[0] *= std::max(1 + densityGain * offset[3], 0.0F);
                    }
                    const std::size_t index = static_cast<std::size_t>(row) * fine.size.x + x;
                    fine.extinction[index] = value[0];
                    fine.heat[index] = value[1];
                }
            }
        });
    });
    return fine;
}

} // namespace ember::volumes
