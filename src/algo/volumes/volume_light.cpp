#include "algo/dynamics/lanes.h"
#include "algo/geometry/rotation.h"
#include "algo/volumes/volume.h"
#include "core/parallel.h"

#include <algorithm>

namespace ember::volumes {
namespace {

/// Each step towards a light is this much longer than the last, since distant smoke matters less.
constexpr float marchStepGrowth = 1.25F;

constexpr std::size_t rowGrain = 64;

/// A run of cells along X.
struct CellRow {
    glm::ivec3 first;
    int length;
};

/// Ray-marches the optical depth from cells to a light, in cells times extinction.
class ShadowMarcher {
public:
    explicit ShadowMarcher(const Volume& volume)
        : volume_(volume), extinctions_(volume.scattering.size()) {
        std::ranges::transform(volume.scattering, extinctions_.begin(),
                               [](const glm::vec4& cell) { return cell.a; });
    }

    /// The row at `y` and `z`, with the empty cells at both ends trimmed.
    CellRow occupiedRow(int y, int z) const {
        const float* const cells = &extinctions_[volume_.indexOf({0, y, z})];
        int first = 0;
        int end = volume_.size.x;
        while (first < end && !(cells[first] > 0))
            ++first;
        while (first < end && !(cells[end - 1] > 0))
            --end;
        return {{first, y, z}, end - first};
    }

    float opticalDepth(glm::vec3 position, const glm::vec3& direction, float maxDistance) const {
        const glm::vec3 last = glm::vec3(volume_.size) - 1.001F;
        float depth = 0;
        float stepLength = 1;
        while (maxDistance > 0) {
            const glm::vec3 middle = position + direction * (stepLength / 2);
            if (glm::clamp(middle, glm::vec3(0), last) != middle)
                break;
            const glm::vec3 fraction = glm::fract(middle);
            const float* corner = &extinctions_[volume_.indexOf(middle)];
            const auto along = [&](int y, int z) {
                const float* cells = corner + volume_.indexOf({0, y, z});
                return glm::mix(cells[0], cells[1], fraction.x);
            };
            depth +=
                stepLength * glm::mix(glm::mix(along(0, 0), along(1, 0), fraction.y),
                                      glm::mix(along(0, 1), along(1, 1), fraction.y), fraction.z);
            position += direction * stepLength;
            maxDistance -= stepLength;
            stepLength *= marchStepGrowth;
        }
        return depth;
    }

    /// Like `opticalDepth`, for parallel rays. They share interpolation weights, so each step of a
    /// row is vectorised.
    void opticalDepths(const CellRow& row, const glm::vec3& direction,
                       std::vector<float>& depths) const {
        depths.assign(row.length, 0);
        glm::vec3 position = row.first;
        float stepLength = 1;
        for (;;) {
            const glm::vec3 middle = position + direction * (stepLength / 2);
            const glm::vec3 fraction = glm::fract(middle);
            const glm::ivec3 corner = glm::floor(middle);
            const glm::ivec3 room = volume_.size - 1 - corner;
            const int skipped = std::max(0, -corner.x);
            const int count = std::min(row.length, room.x) - skipped;
            if (count <= 0 || corner.y < 0 || corner.z < 0 || room.y <= 0 || room.z <= 0)
                return;
            for (const glm::ivec2 side : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
                const glm::vec2 weights =
                    glm::abs(glm::vec2(1 - side) - glm::vec2(fraction.y, fraction.z));
                const float weight = stepLength * weights.x * weights.y;
                const float* cells =
                    &extinctions_[volume_.indexOf(corner + glm::ivec3(skipped, side))];
                for (int i = 0; i < count; ++i)
                    depths[skipped + i] += weight * glm::mix(cells[i], cells[i + 1], fraction.x);
            }
            position += direction * stepLength;
            stepLength *= marchStepGrowth;
        }
    }

private:
    const Volume& volume_;
    std::vector<float> extinctions_; ///< Stored apart from the colours, for cache locality.
};

void accumulateLight(const Volume& volume, const ShadowMarcher& marcher, const CellRow& row,
                     const VolumeLightSource& source, std::vector<float>& depths,
                     std::span<glm::vec4> light) {
    const double cell = (volume.bounds.max.x - volume.bounds.min.x) / volume.size.x;
    const auto shading = static_cast<float>(cell * volume.selfShadow);
    const glm::vec4 color(source.color, 0);
    if (source.position == glm::dvec4(0)) {
        for (glm::vec4& each : light)
            each += color;
    } else if (source.position.w == 0) {
        dynamics::withSimd([&] {
            marcher.opticalDepths(row, geometry::normalizeOr(source.position, {0, 1, 0}), depths);
        });
        for (int i = 0; i < row.length; ++i)
            light[i] += color * std::exp(-shading * depths[i]);
    } else {
        for (int i = 0; i < row.length; ++i) {
            const glm::ivec3 at = row.first + glm::ivec3(i, 0, 0);
            const glm::dvec3 offset =
                glm::dvec3(source.position) - (volume.bounds.min + (glm::dvec3(at) + 0.5) * cell);
            const auto distance = static_cast<float>(glm::length(offset));
            const float depth = marcher.opticalDepth(at, geometry::normalizeOr(offset, {0, 1, 0}),
                                                     distance / static_cast<float>(cell));
            light[i] += color * (std::exp(-shading * depth) / std::max(distance * distance, 0.04F));
        }
    }
}

} // namespace

std::vector<glm::vec4> Volume::computeLighting(std::span<const VolumeLightSource> lights) const {
    const ShadowMarcher marcher(*this);
    std::vector<glm::vec4> lit(scattering.size());
    forEachChunk(static_cast<std::size_t>(size.y) * size.z, rowGrain, [&](Chunk chunk) {
        std::vector<float> depths;
        for (auto n = static_cast<int>(chunk.begin); n < static_cast<int>(chunk.end); ++n) {
            const CellRow row = marcher.occupiedRow(n % size.y, n / size.y);
            for (const VolumeLightSource& source : lights) {
                if (source.color != glm::vec3(0))
                    accumulateLight(*this, marcher, row, source, depths,
                                    std::span(lit).subspan(indexOf(row.first), row.length));
            }
        }
        for (std::size_t i = chunk.begin * size.x; i < chunk.end * size.x; ++i)
            lit[i] = {glm::vec3(scattering[i] * lit[i]) + emission[i], scattering[i].a};
    });
    return lit;
}

} // namespace ember::volumes
