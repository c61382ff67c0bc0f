#include "algo/procedural/scatter.h"

#include "algo/geometry/rotation.h"
#include "core/hash.h"
#include "core/memoize_derived.h"

#include <algorithm>
#include <numeric>

namespace ember::procedural {
namespace {

constexpr int maxScatterTries = 24;

/// A larger image is sampled in blocks of several pixels.
constexpr int maxScatterColumns = 1024;

ScatterPoint transformedScatterPoint(const glm::dmat4& transform, const glm::dvec3& point,
                                     const glm::dvec3& normal) {
    const double side = glm::determinant(transform) < 0 ? -1 : 1;
    return {geometry::transformPoint(transform, point),
            geometry::normalizeOr(geometry::normalMatrix(transform) * normal * side, {0, 1, 0})};
}

} // namespace

std::size_t DiscreteDistribution::sample(double fraction) const {
    return std::upper_bound(cumulative_.begin(), cumulative_.end() - 1,
                            fraction * cumulative_.back()) -
           cumulative_.begin();
}

ScatterPoint MeshLocation::pointOn(const geometry::Mesh& mesh, const glm::dmat4& transform) const {
    glm::dvec3 point(0);
    glm::dvec3 normal(0);
    for (int corner = 0; corner < 3; ++corner) {
        const geometry::Vertex& vertex = mesh.vertices[vertices.at(corner)];
        point += glm::dvec3(vertex.position) * weights[corner];
        normal += glm::dvec3(vertex.normal) * weights[corner];
    }
    return transformedScatterPoint(transform, point, normal);
}

struct MeshScatter::Areas : DiscreteDistribution {
    explicit Areas(const geometry::Mesh& mesh) {
        for (std::size_t i = 0; i < mesh.triangleCount(); ++i)
            add(glm::length(geometry::areaVectorOf(mesh.triangle(i))));
    }
};

/// Vertices that share a position are merged, so that each corner counts once.
struct MeshScatter::Corners {
    explicit Corners(const geometry::Mesh& mesh) {
        std::vector<std::uint32_t> sorted(mesh.vertices.size());
        std::iota(sorted.begin(), sorted.end(), 0U);
        std::ranges::stable_sort(sorted, {}, [&](std::uint32_t index) {
            const glm::vec3& position = mesh.vertices[index].position;
            return std::tuple(position.x, position.y, position.z);
        });
        for (const std::uint32_t index : sorted) {
            const geometry::Vertex& vertex = mesh.vertices[index];
            if (!merged.empty() && merged.back().position == vertex.position) {
                merged.back().normal += vertex.normal;
                continue;
            }
            merged.push_back(vertex);
            indices.push_back(index);
        }
    }

    std::vector<geometry::Vertex> merged;
    std::vector<std::uint32_t> indices;
};

MeshScatter::MeshScatter(geometry::MeshPtr mesh)
    : mesh_(std::move(mesh)), areas_(memoizeDerived<Areas>(mesh_)) {}

ScatterPoint MeshScatter::sampleSurface(const glm::dmat4& transform, std::uint64_t key) const {
    return areas_->empty() ? sampleVertex(transform, key)
                           : locateOnSurface(transform, key).pointOn(*mesh_, transform);
}

MeshLocation MeshScatter::locateOnSurface(const glm::dmat4& transform, std::uint64_t key) const {
    if (areas_->empty())
        return locateVertex(key);

    // Rejection sampling: accept a triangle in proportion to how much the transform enlarges it.
    const glm::dmat3 areaScale = geometry::normalMatrix(transform);
    const double maxAreaScale =
        std::max({glm::length(areaScale[0]), glm::length(areaScale[1]), glm::length(areaScale[2])});
    std::size_t chosen = 0;
    for (int tries = 0; tries < maxScatterTries; ++tries) {
        chosen = areas_->sample(hashToUnitInterval(hashCombine(key, 2 * tries + 2)));
        const glm::dvec3 face = glm::normalize(geometry::areaVectorOf(mesh_->triangle(chosen)));
        if (hashToUnitInterval(hashCombine(key, 2 * tries + 3)) * maxAreaScale <=
            glm::length(areaScale * face))
            break;
    }

    const double across = std::sqrt(hashToUnitInterval(hashCombine(key, 0)));
    const double along = hashToUnitInterval(hashCombine(key, 1));
    return {{mesh_->indices[3 * chosen], mesh_->indices[3 * chosen + 1],
             mesh_->indices[3 * chosen + 2]},
            {1 - across, across * (1 - along), across * along}};
}

ScatterPoint MeshScatter::sampleVertex(const glm::dmat4& transform, std::uint64_t key) const {
    const geometry::Vertex& corner = corners().merged[key % corners().merged.size()];
    return transformedScatterPoint(transform, corner.position, corner.normal);
}

double MeshScatter::area() const {
    return areas_->total();
}

MeshLocation MeshScatter::locateVertex(std::uint64_t key) const {
    const std::uint32_t index = corners().indices[key % corners().indices.size()];
    return {{index, index, index}};
}

const MeshScatter::Corners& MeshScatter::corners() const {
    std::call_once(corners_->once, [this] { corners_->value = memoizeDerived<Corners>(mesh_); });
    return *corners_->value;
}

struct ImageScatter::Table {
    explicit Table(const image::Image& image)
        : block((std::max(image.width, image.height) - 1) / maxScatterColumns + 1),
          columns((image.width - 1) / block + 1) {
        for (int y = 0; y < image.height; y += block) {
            for (int x = 0; x < image.width; x += block)
                opacities.add(image.at(x, y).a);
        }
    }

    int block;
    int columns;
    DiscreteDistribution opacities;
};

ImageScatter::ImageScatter(image::ImagePtr image)
    : image_(std::move(image)), table_(memoizeDerived<Table>(image_)) {}

ScatterPoint ImageScatter::sample(std::uint64_t key) const {
    if (table_->opacities.empty())
        return {glm::dvec3(0), {0, 0, 1}};

    const auto cell =
        static_cast<int>(table_->opacities.sample(hashToUnitInterval(hashCombine(key, 0))));
    const glm::ivec2 pixel =
        glm::ivec2(cell % table_->columns, cell / table_->columns) * table_->block;
    const glm::dvec2 within{hashToUnitInterval(hashCombine(key, 1)),
                            hashToUnitInterval(hashCombine(key, 2))};
    const glm::dvec2 point = glm::dvec2(pixel) + within * static_cast<double>(table_->block) -
                             glm::dvec2(image_->width, image_->height) / 2.0;
    return {glm::dvec3(point.x, -point.y, 0) / static_cast<double>(image_->width),
            {0, 0, 1},
            image_->linearAt(pixel.x, pixel.y)};
}

} // namespace ember::procedural
