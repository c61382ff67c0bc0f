#include "algo/procedural/scatter.h"

#include "algo/geometry/rotation.h"
#include "core/derived.h"
#include "core/hash.h"

#include <algorithm>

namespace ember {
namespace {

constexpr int mostScatterTries = 24;

/// A larger image is sampled in blocks of several pixels.
constexpr int mostScatterColumns = 1024;

Spot placedSpot(const glm::dmat4& placing, const glm::dvec3& point, const glm::dvec3& normal) {
    const double side = glm::determinant(placing) < 0 ? -1 : 1;
    return {transformPoint(placing, point),
            directionOf(normalMatrix(placing) * normal * side, {0, 1, 0})};
}

} // namespace

std::size_t WeightedChoice::pick(double share) const {
    return std::upper_bound(totals_.begin(), totals_.end() - 1, share * totals_.back()) -
           totals_.begin();
}

struct MeshScatter::Tables {
    explicit Tables(const Mesh& mesh) {
        for (std::size_t i = 0; i < mesh.triangleCount(); ++i)
            areas.add(glm::length(areaVectorOf(mesh.triangle(i))));

        // Merge vertices that share a position, so that each corner counts once.
        const auto placeOf = [](const Vertex& vertex) {
            return std::tie(vertex.position.x, vertex.position.y, vertex.position.z);
        };
        std::vector<Vertex> sorted = mesh.vertices;
        std::stable_sort(sorted.begin(), sorted.end(),
                         [&](const Vertex& a, const Vertex& b) { return placeOf(a) < placeOf(b); });
        for (const Vertex& vertex : sorted) {
            if (corners.empty() || corners.back().position != vertex.position)
                corners.push_back(vertex);
            else
                corners.back().normal += vertex.normal;
        }
    }

    WeightedChoice areas;
    std::vector<Vertex> corners;
};

MeshScatter::MeshScatter(MeshPtr mesh)
    : mesh_(std::move(mesh)), tables_(derivedFrom<Tables>(mesh_)) {}

Spot MeshScatter::onSurface(const glm::dmat4& placing, std::uint64_t key) const {
    if (tables_->areas.empty())
        return atVertex(placing, key);

    // Rejection sampling: accept a triangle in proportion to how much the transform enlarges it.
    const glm::dmat3 growth = normalMatrix(placing);
    const double most =
        std::max({glm::length(growth[0]), glm::length(growth[1]), glm::length(growth[2])});
    std::size_t chosen = 0;
    for (int tries = 0; tries < mostScatterTries; ++tries) {
        chosen = tables_->areas.pick(unitInterval(combine(key, 2 * tries + 2)));
        const glm::dvec3 face = glm::normalize(areaVectorOf(mesh_->triangle(chosen)));
        if (unitInterval(combine(key, 2 * tries + 3)) * most <= glm::length(growth * face))
            break;
    }

    const double across = std::sqrt(unitInterval(combine(key, 0)));
    const double along = unitInterval(combine(key, 1));
    const glm::dvec3 weights{1 - across, across * (1 - along), across * along};
    glm::dvec3 point(0);
    glm::dvec3 normal(0);
    for (int corner = 0; corner < 3; ++corner) {
        const Vertex& vertex = mesh_->vertices[mesh_->indices[3 * chosen + corner]];
        point += glm::dvec3(vertex.position) * weights[corner];
        normal += glm::dvec3(vertex.normal) * weights[corner];
    }
    return placedSpot(placing, point, normal);
}

Spot MeshScatter::atVertex(const glm::dmat4& placing, std::uint64_t key) const {
    const Vertex& corner = tables_->corners[key % tables_->corners.size()];
    return placedSpot(placing, corner.position, corner.normal);
}

struct ImageScatter::Table {
    explicit Table(const Image& image)
        : block((std::max(image.width, image.height) - 1) / mostScatterColumns + 1),
          columns((image.width - 1) / block + 1) {
        for (int y = 0; y < image.height; y += block) {
            for (int x = 0; x < image.width; x += block)
                opacities.add(image.at(x, y).a);
        }
    }

    int block;
    int columns;
    WeightedChoice opacities;
};

ImageScatter::ImageScatter(ImagePtr image)
    : image_(std::move(image)), table_(derivedFrom<Table>(image_)) {}

Spot ImageScatter::at(std::uint64_t key) const {
    if (table_->opacities.empty())
        return {glm::dvec3(0), {0, 0, 1}};

    const auto cell = static_cast<int>(table_->opacities.pick(unitInterval(combine(key, 0))));
    const glm::ivec2 pixel =
        glm::ivec2(cell % table_->columns, cell / table_->columns) * table_->block;
    const glm::dvec2 within{unitInterval(combine(key, 1)), unitInterval(combine(key, 2))};
    const glm::dvec2 point = glm::dvec2(pixel) + within * static_cast<double>(table_->block) -
                             glm::dvec2(image_->width, image_->height) / 2.0;
    return {glm::dvec3(point.x, -point.y, 0) / static_cast<double>(image_->width),
            {0, 0, 1},
            image_->linearAt(pixel.x, pixel.y)};
}

} // namespace ember
