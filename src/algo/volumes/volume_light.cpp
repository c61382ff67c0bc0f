#include "algo/volumes/volume_light.h"

#include "algo/geometry/rotation.h"
#include "algo/volumes/firelight.h"
#include "algo/volumes/voxel_sampler.h"
#include "core/parallel.h"

namespace ember::volumes {
namespace {

/// In cells. A directional light is a point light this far away.
constexpr double furthestLight = 1e6;

/// Ambient light is taken from these directions. They are diagonal, which blurs their shadows most.
constexpr std::array<glm::dvec3, 4> ambientDirections{
    {{1, 1.3, 1}, {-1, 1.3, -1}, {-1, -0.5, 1}, {1, -0.5, -1}}};

/// Light that has scattered many times gets further than direct light.
constexpr float ambientExtinctionScale = 0.35F;

/// Finds how much of a light reaches each cell. It visits the cells outwards from the light, and
/// each takes what left its three neighbours on that side. That costs the same for any distance,
/// and softens shadows with distance, as multiple scattering does.
class TransmittanceSweep {
public:
    /// `light` is in cells.
    TransmittanceSweep(const Volume& volume, const glm::dvec3& light, float extinctionScale)
        : volume_(volume), light_(glm::floor(light)),
          start_(glm::clamp(glm::floor(light), glm::dvec3(0), glm::dvec3(volume.size - 1))),
          extinctionScale_(extinctionScale), leaving_(volume.cellCount()),
          arriving_(volume.cellCount()), outside_(volume.size.x, 1), fromSides_(volume.size.x),
          fromBehind_(volume.size.x), kept_(volume.size.x) {}

    Buffer<float> run() && {
        forEachOutwards(2, [&](int z) {
            forEachOutwards(1, [&](int y) { dynamics::withSimd([&] { sweepRow(y, z); }); });
        });
        return std::move(arriving_);
    }

private:
    template <class Visit>
    void forEachOutwards(int axis, Visit visit) const {
        for (int i = start_[axis]; i < volume_.size[axis]; ++i)
            visit(i);
        for (int i = start_[axis] - 1; i >= 0; --i)
            visit(i);
    }

    const float* rowTowardsLight(glm::ivec3 row, int axis) const {
        if (row[axis] == start_[axis])
            return outside_.data();
        row[axis] += row[axis] > start_[axis] ? -1 : 1;
        return &leaving_[volume_.indexOf(row)];
    }

    void sweepRow(int y, int z) {
        const std::size_t first = volume_.indexOf({0, y, z});
        const glm::vec3 cell = volume_.cellSize();
        const glm::vec2 away = glm::abs(glm::vec2(y, z) - glm::vec2(light_.y, light_.z));
        const float acrossSquared =
            away.x * away.x * cell.y * cell.y + away.y * away.y * cell.z * cell.z;
        const float* alongY = rowTowardsLight({0, y, z}, 1);
        const float* alongZ = rowTowardsLight({0, y, z}, 2);
        const float* extinction = &volume_.extinction[first];
        float* fromSides = fromSides_.data();
        float* fromBehind = fromBehind_.data();
        float* kept = kept_.data();
        const float lightX = light_.x;
        const float scale = extinctionScale_;
        const int count = volume_.size.x;
#pragma GCC ivdep
        for (int x = 0; x < count; ++x) {
            const float awayX = std::abs(static_cast<float>(x) - lightX) + 1e-6F;
            const float share = 1 / (awayX + away.x + away.y);
            const float depth = extinction[x] * scale * share *
                                std::sqrt(awayX * awayX * cell.x * cell.x + acrossSquared);
            fromSides[x] = (alongY[x] * away.x + alongZ[x] * away.y) * share + 1e-12F;
            fromBehind[x] = awayX * share;
            kept[x] =
                1 / (1 + depth * (1 + depth * (0.5F + depth * (1.0F / 6)))); // About exp(−depth).
        }

        const auto pass = [&](int x, float behind) {
            arriving_[first + x] = fromSides[x] + fromBehind[x] * behind;
            return leaving_[first + x] = fromSides[x] * kept[x] + fromBehind[x] * kept[x] * behind;
        };
        float behind = 1;
        for (int x = start_.x; x < count; ++x)
            behind = pass(x, behind);
        behind = leaving_[first + start_.x];
        for (int x = start_.x - 1; x >= 0; --x)
            behind = pass(x, behind);
    }

    const Volume& volume_;
    glm::vec3 light_;
    glm::ivec3 start_;
    float extinctionScale_;
    Buffer<float> leaving_;
    Buffer<float> arriving_;

    /// One row each.
    std::vector<float> outside_;
    std::vector<float> fromSides_;
    std::vector<float> fromBehind_;
    std::vector<float> kept_;
};

/// One light, or one direction of the ambient light.
struct Beam {
    VolumeLightSource source;
    float extinctionScale;
    Buffer<float> transmittance{}; ///< Empty if it is not shadowed.
};

std::vector<Beam> beamsOf(const Volume& volume, std::span<const VolumeLightSource> lights) {
    const VolumeShading& shading = volume.shading;
    std::vector<Beam> beams;
    for (const VolumeLightSource& light : lights) {
        if (light.position != glm::dvec4(0)) {
            beams.push_back({light, shading.selfShadow});
        } else if (shading.ambientOcclusion == 0) {
            beams.push_back({light, 0});
        } else {
            for (const glm::dvec3& direction : ambientDirections)
                beams.push_back({{{direction, 0}, light.color * (direction.y > 0 ? 0.35F : 0.15F)},
                                 ambientExtinctionScale * shading.ambientOcclusion});
        }
    }
    std::erase_if(beams, [](const Beam& beam) { return beam.source.color == glm::vec3(0); });
    return beams;
}

void sweepBeams(const Volume& volume, std::vector<Beam>& beams) {
    const glm::dmat4 toCells = glm::inverse(volume.cellsToWorld());
    forEachChunk(beams.size(), 1, [&](Chunk chunk) {
        Beam& beam = beams[chunk.index];
        glm::dvec3 place = toCells * beam.source.position;
        if (beam.source.position.w == 0 || !(glm::length(place) < furthestLight))
            place = geometry::normalizeOr(place, {0, 1, 0}) * furthestLight;
        if (beam.extinctionScale > 0)
            beam.transmittance = TransmittanceSweep(volume, place, beam.extinctionScale).run();
    });
}

/// `firstCell` and `step` place the row in the world.
void addBeamToRow(const Beam& beam, std::size_t first, const glm::dvec3& firstCell,
                  const glm::vec3& step, std::span<glm::vec4> row) {
    const glm::vec3 toLight = glm::dvec3(beam.source.position) - firstCell;
    const dynamics::Float4 color = dynamics::loadFloat4({beam.source.color, 0});
    for (std::size_t x = 0; x < row.size(); ++x) {
        float share = beam.transmittance.empty() ? 1 : beam.transmittance[first + x];
        if (beam.source.position.w != 0) {
            const glm::vec3 offset = toLight - step * static_cast<float>(x);
            share /= std::max(glm::dot(offset, offset), 0.04F);
        }
        dynamics::storeFloat4(dynamics::loadFloat4(row[x]) + color * share, row[x]);
    }
}

} // namespace

Buffer<glm::vec4> lightVolume(const Volume& volume, std::span<const VolumeLightSource> lights) {
    std::vector<Beam> beams = beamsOf(volume, lights);
    sweepBeams(volume, beams);
    const FireGlow glow = diffuseFirelight(volume);
    const VoxelSampler glowSampler(glow.cells, glow.size);
    const glm::dmat4 toWorld = volume.cellsToWorld();

    Buffer<glm::vec4> lit(volume.cellCount());
    forEachChunk(static_cast<std::size_t>(volume.size.y) * volume.size.z, 64, [&](Chunk rows) {
        for (std::size_t n = rows.begin; n < rows.end; ++n) {
            const glm::ivec3 cell(0, n % volume.size.y, n / volume.size.y);
            const std::size_t first = volume.indexOf(cell);
            const std::span row = std::span(lit).subspan(first, volume.size.x);
            std::ranges::fill(row, glm::vec4(0));
            for (const Beam& beam : beams)
                addBeamToRow(beam, first, geometry::transformPoint(toWorld, glm::dvec3(cell) + 0.5),
                             toWorld[0], row);

            for (std::size_t x = 0; x < row.size(); ++x) {
                const float extinction = volume.extinction[first + x];
                if (!glow.cells.empty() && extinction > 0) {
                    const glm::vec4 centre = glm::vec4(x, cell.y, cell.z, 0) + 0.5F;
                    dynamics::storeFloat4(dynamics::loadFloat4(row[x]) +
                                              glowSampler.at(dynamics::loadFloat4(
                                                  centre / static_cast<float>(glow.blockSize))),
                                          row[x]);
                }
                glm::vec3 light = glm::vec3(row[x]) * volume.shading.albedo;
                light *= volume.scattering.empty() ? glm::vec3(extinction)
                                                   : volume.scattering[first + x];
                row[x] = {volume.emission.empty() ? light : light + volume.emission[first + x],
                          extinction};
            }
        }
    });
    return lit;
}

} // namespace ember::volumes
