#include "algo/dynamics/lanes.h"
#include "algo/geometry/rotation.h"
#include "algo/volumes/volume.h"
#include "core/parallel.h"

#include <algorithm>

namespace ember {
namespace {

/// Each step towards a light is this much longer than the last, since distant smoke matters less.
constexpr float lengthening = 1.25F;

constexpr std::size_t rowGrain = 64;

/// A run of cells along X.
struct CellRow {
    glm::ivec3 first;
    int length;
};

/// Ray-marches the optical depth from cells to a light, in cells times extinction.
class Shadower {
public:
    explicit Shadower(const Volume& volume) : volume_(volume), extinctions_(volume.matter.size()) {
        std::ranges::transform(volume.matter, extinctions_.begin(),
                               [](const glm::vec4& cell) { return cell.a; });
    }

    /// The row at `y` and `z`, with the empty cells at both ends trimmed.
    CellRow filledRow(int y, int z) const {
        const float* const cells = &extinctions_[volume_.indexOf({0, y, z})];
        int first = 0;
        int end = volume_.size.x;
        while (first < end && !(cells[first] > 0))
            ++first;
        while (first < end && !(cells[end - 1] > 0))
            --end;
        return {{first, y, z}, end - first};
    }

    float depthAlong(glm::vec3 place, const glm::vec3& way, float furthest) const {
        const glm::vec3 last = glm::vec3(volume_.size) - 1.001F;
        float depth = 0;
        float stride = 1;
        while (furthest > 0) {
            const glm::vec3 middle = place + way * (stride / 2);
            if (glm::clamp(middle, glm::vec3(0), last) != middle)
                break;
            const glm::vec3 share = glm::fract(middle);
            const float* corner = &extinctions_[volume_.indexOf(middle)];
            const auto along = [&](int y, int z) {
                const float* cells = corner + volume_.indexOf({0, y, z});
                return glm::mix(cells[0], cells[1], share.x);
            };
            depth += stride * glm::mix(glm::mix(along(0, 0), along(1, 0), share.y),
                                       glm::mix(along(0, 1), along(1, 1), share.y), share.z);
            place += way * stride;
            furthest -= stride;
            stride *= lengthening;
        }
        return depth;
    }

    /// Like `opticalDepth`, for parallel rays. They share interpolation weights, so each step of a
    /// row is vectorised.
    void depthsAlong(const CellRow& row, const glm::vec3& way, std::vector<float>& depths) const {
        depths.assign(row.length, 0);
        glm::vec3 place = row.first;
        float stride = 1;
        for (;;) {
            const glm::vec3 middle = place + way * (stride / 2);
            const glm::vec3 share = glm::fract(middle);
            const glm::ivec3 corner = glm::floor(middle);
            const glm::ivec3 room = volume_.size - 1 - corner;
            const int skipped = std::max(0, -corner.x);
            const int count = std::min(row.length, room.x) - skipped;
            if (count <= 0 || corner.y < 0 || corner.z < 0 || room.y <= 0 || room.z <= 0)
                return;
            for (const glm::ivec2 side : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
                const glm::vec2 weights =
                    glm::abs(glm::vec2(1 - side) - glm::vec2(share.y, share.z));
                const float weight = stride * weights.x * weights.y;
                const float* cells =
                    &extinctions_[volume_.indexOf(corner + glm::ivec3(skipped, side))];
                for (int i = 0; i < count; ++i)
                    depths[skipped + i] += weight * glm::mix(cells[i], cells[i + 1], share.x);
            }
            place += way * stride;
            stride *= lengthening;
        }
    }

private:
    const Volume& volume_;
    std::vector<float> extinctions_; ///< Stored apart from the colours, for cache locality.
};

void addLamplight(const Volume& volume, const Shadower& shadower, const CellRow& row,
                  const VolumeLamp& lamp, std::vector<float>& depths, std::span<glm::vec4> light) {
    const double cell = (volume.bounds.high.x - volume.bounds.low.x) / volume.size.x;
    const auto shading = static_cast<float>(cell * volume.selfShadow);
    const glm::vec4 color(lamp.color, 0);
    if (lamp.place == glm::dvec4(0)) {
        for (glm::vec4& each : light)
            each += color;
    } else if (lamp.place.w == 0) {
        widely([&] { shadower.depthsAlong(row, directionOf(lamp.place, {0, 1, 0}), depths); });
        for (int i = 0; i < row.length; ++i)
            light[i] += color * std::exp(-shading * depths[i]);
    } else {
        for (int i = 0; i < row.length; ++i) {
            const glm::ivec3 at = row.first + glm::ivec3(i, 0, 0);
            const glm::dvec3 offset =
                glm::dvec3(lamp.place) - (volume.bounds.low + (glm::dvec3(at) + 0.5) * cell);
            const auto far = static_cast<float>(glm::length(offset));
            const float depth = shadower.depthAlong(at, directionOf(offset, {0, 1, 0}),
                                                    far / static_cast<float>(cell));
            light[i] += color * (std::exp(-shading * depth) / std::max(far * far, 0.04F));
        }
    }
}

} // namespace

std::vector<glm::vec4> Volume::litBy(std::span<const VolumeLamp> lamps) const {
    const Shadower shadower(*this);
    std::vector<glm::vec4> lit(matter.size());
    forEachChunk(static_cast<std::size_t>(size.y) * size.z, rowGrain, [&](Chunk chunk) {
        std::vector<float> depths;
        for (auto n = static_cast<int>(chunk.begin); n < static_cast<int>(chunk.end); ++n) {
            const CellRow row = shadower.filledRow(n % size.y, n / size.y);
            for (const VolumeLamp& lamp : lamps) {
                if (lamp.color != glm::vec3(0))
                    addLamplight(*this, shadower, row, lamp, depths,
                                 std::span(lit).subspan(indexOf(row.first), row.length));
            }
        }
        for (std::size_t i = chunk.begin * size.x; i < chunk.end * size.x; ++i)
            lit[i] = {glm::vec3(matter[i] * lit[i]) + glow[i], matter[i].a};
    });
    return lit;
}

} // namespace ember
