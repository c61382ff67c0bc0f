#include "algo/procedural/scatter.h"

#include "algo/geometry/rotation.h"
#include "core/hash.h"
#include "core/memoize_derived.h"

#include <algorithm>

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

struct MeshScatter::Tables {
    explicit Tables(const geometry::Mesh& mesh) {
        for (std::size_t i = 0; i < mesh.triangleCount(); ++i)
            areas.add(glm::length(geometry::areaVectorOf(mesh.triangle(i))));

        // Merge vertices that share a position, so that each corner counts once.
        const auto positionOf = [](const geometry::Vertex& vertex) {
            return std::tie(vertex.position.x, vertex.position.y, vertex.position.z);
        };
        std::vector<geometry::Vertex> sorted = mesh.vertices;
        std::stable_sort(sorted.begin(), sorted.end(),
                         [&](const geometry::Vertex& a, const geometry::Vertex& b) {
                             return positionOf(a) < positionOf(b);
                         });
        for (const geometry::Vertex& vertex : sorted) {
            if (corners.empty() || corners.back().position != vertex.position)
                corners.push_back(vertex);
            else
                corners.back().normal += vertex.normal;
        }
    }

    DiscreteDistribution areas;
    std::vector<geometry::Vertex> corners;
};

MeshScatter::MeshScatter(geometry::MeshPtr mesh)
    : mesh_(std::move(mesh)), tables_(memoizeDerived<Tables>(mesh_)) {}

ScatterPoint MeshScatter::sampleSurface(const glm::dmat4& transform, std::uint64_t key) const {
    if (tables_->areas.empty())
        return sampleVertex(transform, key);

    // Rejection sampling: accept a triangle in proportion to how much the transform enlarges it.
    const glm::dmat3 areaScale = geometry::normalMatrix(transform);
    const double maxAreaScale =
        std::max({glm::length(areaScale[0]), glm::length(areaScale[1]), glm::length(areaScale[2])});
    std::size_t chosen = 0;
    for (int tries = 0; tries < maxScatterTries; ++tries) {
        chosen = tables_->areas.sample(hashToUnitInterval(hashCombine(key, 2 * tries + 2)));
        const glm::dvec3 face = glm::normalize(geometry::areaVectorOf(mesh_->triangle(chosen)));
        if (hashToUnitInterval(hashCombine(key, 2 * tries + 3)) * maxAreaScale <=
            glm::length(areaScale * face))
            break;
    }

    const double across = std::sqrt(hashToUnitInterval(hashCombine(key, 0)));
    const double along = hashToUnitInterval(hashCombine(key, 1));
    const glm::dvec3 weights{1 - across, across * (1 - along), across * along};
    glm::dvec3 point(0);
    glm::dvec3 normal(0);
    for (int corner = 0; corner < 3; ++corner) {
        const geometry::Vertex& vertex = mesh_->vertices[mesh_->indices[3 * chosen + corner]];
        point += glm::dvec3(vertex.position) * weights[corner];
        normal += glm::dvec3(vertex.normal) * weights[corner];
    }
    return transformedScatterPoint(transform, point, normal);
}

ScatterPoint MeshScatter::sampleVertex(const glm::dmat4& transform, std::uint64_t key) const {
    const geometry::Vertex& corner = tables_->corners[key % tables_->corners.size()];
    return transformedScatterPoint(transform, corner.position, corner.normal);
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
