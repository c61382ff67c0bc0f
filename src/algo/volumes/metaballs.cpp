#include "algo/volumes/metaballs.h"

#include "core/parallel.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace ember::volumes {
namespace {

constexpr float metaballIsoLevel = 27.0F / 64;
constexpr int blockCells = 12;
constexpr std::size_t maxMetaballBlocks = 4000;
constexpr double maxCellsPerBall = 24;
constexpr float maxCellDistance = 1e6F;

/// A centre and a size, in cells.
using Metaball = glm::vec4;
using MetaballBlocks = std::map<std::array<int, 3>, std::vector<Metaball>>;

/// Only blocks that a ball overlaps are sampled. Returns nothing if there would be too many blocks.
std::optional<MetaballBlocks> binIntoBlocks(std::span<const glm::vec3> positions,
                                            std::span<const float> sizes, double cell) {
    MetaballBlocks blocks;
    for (std::size_t i = 0; i < positions.size() && blocks.size() <= maxMetaballBlocks; ++i) {
        const Metaball ball = glm::dvec4(positions[i], sizes[i]) / cell;
        if (!(glm::length(ball) < maxCellDistance && ball.w > 0))
            continue;
        const glm::ivec3 low = glm::floor((glm::vec3(ball) - ball.w - 1.0F) / float{blockCells});
        const glm::ivec3 span =
            glm::ivec3(glm::floor((glm::vec3(ball) + ball.w) / float{blockCells})) - low + 1;
        for (int k = 0; k < span.x * span.y * span.z; ++k)
            blocks[{low.x + k % span.x, low.y + k / span.x % span.y, low.z + k / span.x / span.y}]
                .push_back(ball);
    }
    return blocks.size() <= maxMetaballBlocks ? std::optional(std::move(blocks)) : std::nullopt;
}

/// Surface nets: a vertex in each cell that the surface crosses, and a quad around each edge that
/// it crosses. Blocks overlap by a cell, so their meshes meet exactly.
class BlockMesher {
public:
    BlockMesher(const glm::ivec3& corner, const std::vector<Metaball>& balls) : corner_(corner) {
        for (const Metaball& ball : balls)
            add(ball);
    }

    geometry::Mesh mesh() {
        for (int i = 0; i < blockCells * blockCells * blockCells; ++i) {
            const glm::ivec3 at = glm::ivec3(i % blockCells, i / blockCells % blockCells,
                                             i / blockCells / blockCells) +
                                  1;
            for (int axis = 0; axis < 3; ++axis) {
                if (isInside(at) == isInside(at + unit(axis)))
                    continue;
                const glm::ivec3 u = unit((axis + (isInside(at) ? 1 : 2)) % 3);
                const glm::ivec3 v = unit((axis + (isInside(at) ? 2 : 1)) % 3);
                const std::array quad{vertexIn(at - u - v), vertexIn(at - v), vertexIn(at),
                                      vertexIn(at - u)};
                mesh_.indices.insert(mesh_.indices.end(),
                                     {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
            }
        }
        return std::move(mesh_);
    }

private:
    static constexpr int side = blockCells + 2;

    static glm::ivec3 unit(int axis) { return {axis == 0, axis == 1, axis == 2}; }
    static int indexOf(const glm::ivec3& at) { return (at.z * side + at.y) * side + at.x; }
    bool isInside(const glm::ivec3& at) const { return field_[indexOf(at)].w > metaballIsoLevel; }

    void add(const Metaball& ball) {
        const glm::ivec3 low =
            glm::max(glm::ivec3(glm::ceil(glm::vec3(ball) - ball.w)) - corner_, 0);
        const glm::ivec3 high =
            glm::min(glm::ivec3(glm::floor(glm::vec3(ball) + ball.w)) - corner_, side - 1);
        for (glm::ivec3 at = low; at.z <= high.z; ++at.z) {
            for (at.y = low.y; at.y <= high.y; ++at.y) {
                for (at.x = low.x; at.x <= high.x; ++at.x) {
                    const glm::vec3 offset = (glm::vec3(at + corner_) - glm::vec3(ball)) / ball.w;
                    const float inside = std::max(0.0F, 1 - glm::dot(offset, offset));
                    field_[indexOf(at)] += glm::vec4(offset / ball.w, inside) * (inside * inside);
                }
            }
        }
    }

    std::uint32_t vertexIn(const glm::ivec3& cell) {
        std::uint32_t& known = vertices_[indexOf(cell)];
        if (known != 0)
            return known - 1;
        geometry::Vertex sum{glm::vec3(0), glm::vec3(0)};
        float crossings = 0;
        for (int edge = 0; edge < 12; ++edge) {
            const int axis = edge / 4;
            const glm::ivec3 from =
                cell + unit((axis + 1) % 3) * (edge % 2) + unit((axis + 2) % 3) * (edge / 2 % 2);
            const glm::vec4& a = field_[indexOf(from)];
            const glm::vec4& b = field_[indexOf(from + unit(axis))];
            if ((a.w > metaballIsoLevel) == (b.w > metaballIsoLevel))
                continue;
            const float fraction = (metaballIsoLevel - a.w) / (b.w - a.w);
            sum = {sum.position + glm::vec3(from - cell) + glm::vec3(unit(axis)) * fraction,
                   sum.normal + glm::vec3(glm::mix(a, b, fraction))};
            ++crossings;
        }
        mesh_.vertices.push_back({glm::vec3(corner_ + cell) + sum.position / crossings,
                                  sum.normal / std::max(glm::length(sum.normal), 1e-20F)});
        known = static_cast<std::uint32_t>(mesh_.vertices.size());
        return known - 1;
    }

    glm::ivec3 corner_;
    std::vector<glm::vec4> field_{std::size_t{side} * side * side,
                                  glm::vec4(0)}; ///< Outward direction, then field value.
    std::vector<std::uint32_t> vertices_ = std::vector<std::uint32_t>(field_.size()); ///< 1-based.
    geometry::Mesh mesh_;
};

} // namespace

geometry::Mesh buildMetaballMesh(std::span<const glm::vec3> positions, std::span<const float> sizes,
                                 double detail, const glm::dvec3& origin) {
    // Cell sizes are quantised and the grid is world-aligned, so that the surface does not crawl.
    const double mean =
        std::accumulate(sizes.begin(), sizes.end(), 0.0) / static_cast<double>(sizes.size());
    const double wanted =
        std::max(mean / detail, *std::max_element(sizes.begin(), sizes.end()) / maxCellsPerBall);
    if (!(wanted > 1e-6 && wanted < 1e9))
        return {};
    int exponent = 0;
    const double mantissa = std::frexp(wanted, &exponent);
    double cell = std::ldexp(std::round(4 * mantissa) / 4, exponent);
    std::optional<MetaballBlocks> blocks;
    while (!(blocks = binIntoBlocks(positions, sizes, cell)))
        cell *= 1.5;

    const std::vector<std::pair<std::array<int, 3>, std::vector<Metaball>>> listed(blocks->begin(),
                                                                                   blocks->end());
    std::vector<geometry::Mesh> parts(listed.size());
    forEachChunk(listed.size(), 1, [&](Chunk chunk) {
        const auto& [key, balls] = listed[chunk.index];
        parts[chunk.index] =
            BlockMesher(glm::ivec3(key[0], key[1], key[2]) * blockCells, balls).mesh();
    });
    geometry::Mesh merged;
    for (const geometry::Mesh& part : parts) {
        for (const std::uint32_t index : part.indices)
            merged.indices.push_back(index + static_cast<std::uint32_t>(merged.vertices.size()));
        for (const geometry::Vertex& vertex : part.vertices)
            merged.vertices.push_back({glm::dvec3(vertex.position) * cell - origin, vertex.normal});
    }
    return merged;
}

} // namespace ember::volumes
