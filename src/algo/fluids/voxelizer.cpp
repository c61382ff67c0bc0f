#include "algo/fluids/voxelizer.h"

#include <optional>

namespace ember::fluids {
namespace {

constexpr float minCapsuleRadius = 1;
constexpr float minFaceThickness = 0.5F;

/// Cells are tested slightly off their centres, so that a face which lies exactly between two
/// cells or an edge exactly on a row has a clear answer. A floor takes the cells below it.
const glm::dvec3 sampleOffset(0.50011, 0.50023, 0.50037);

struct Crossing {
    double x;
    int winding;
};

/// Where the line along X through `point` meets a triangle, and 1 if it enters there.
std::optional<Crossing> crossingOf(const geometry::Triangle& corners, const glm::dvec3& point) {
    glm::dvec3 areas;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 a = corners[(i + 1) % 3] - point;
        const glm::dvec3 b = corners[(i + 2) % 3] - point;
        areas[i] = a.y * b.z - a.z * b.y;
    }
    if (!(areas.x * areas.y > 0 && areas.x * areas.z > 0))
        return std::nullopt;
    return Crossing{glm::dot(areas, {corners[0].x, corners[1].x, corners[2].x}) /
                        (areas.x + areas.y + areas.z),
                    areas.x < 0 ? 1 : -1};
}

template <class Visit>
void forEachCellIn(const CellBox& box, Visit visit) {
    for (int z = box.low.z; z < box.high.z; ++z) {
        for (int y = box.low.y; y < box.high.y; ++y) {
            for (int x = box.low.x; x < box.high.x; ++x)
                visit(glm::ivec3(x, y, z));
        }
    }
}

} // namespace

void Shape::addMesh(const geometry::Mesh& mesh, const glm::dmat4& toGrid,
                    std::span<const glm::vec3> velocities) {
    const bool isMirrored = glm::determinant(toGrid) < 0;
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i) {
        Face face{mesh.triangle(i)};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            face.corners[corner] = geometry::transformPoint(toGrid, face.corners[corner]);
            if (!velocities.empty())
                face.velocity += velocities[mesh.indices[3 * i + corner]] / 3.0F;
        }
        if (isMirrored)
            std::swap(face.corners[1], face.corners[2]);
        if (const double area = glm::length(geometry::areaVectorOf(face.corners));
            area > 0 && std::isfinite(area + glm::length(face.velocity)))
            faces.push_back(face);
    }
}

Voxelizer::Voxelizer(const Shape& shape, const glm::ivec3& gridSize)
    : shape_(shape), gridSize_(gridSize) {
    for (const Shape::Capsule& capsule : shape.capsules)
        boxes_.push_back(boxOf(capsule));
    geometry::Bounds meshBounds;
    for (const Shape::Face& face : shape.faces) {
        boxes_.push_back(boxOf(face));
        for (const glm::dvec3& corner : face.corners)
            meshBounds.add(corner, 1);
        meanFaceVelocity_ += face.velocity / static_cast<float>(shape.faces.size());
    }
    meshBox_ = clipped(meshBounds.min, meshBounds.max);
    if (!meshBox_.empty())
        findEnclosedRuns();

    tiles_ = TileSet(gridSize, boxes_);
    capsulesByTile_.resize(tiles_.count());
    facesByTile_.resize(tiles_.count());
    for (std::size_t i = 0; i < shape.capsules.size() + shape.faces.size(); ++i) {
        const bool isFace = i >= shape.capsules.size();
        if (!boxes_[i].empty())
            tiles_.forEachOrigin(boxes_[i], [&](const glm::ivec3& origin) {
                (isFace ? facesByTile_ : capsulesByTile_)[tiles_.find(origin)].push_back(
                    static_cast<std::uint32_t>(isFace ? i - shape.capsules.size() : i));
            });
    }
    std::erase_if(boxes_, [](const CellBox& box) { return box.empty(); });
}

bool Voxelizer::cover(const glm::ivec3& origin, Coverage& coverage) const {
    const int tile = tiles_.find(origin);
    if (tile == TileSet::absent)
        return false;
    const CellBox box = tiles_.boxOf(tile);
    coverage.fractions.fill(0);
    coverage.velocities.fill(meanFaceVelocity_);

    // A mesh outside the grid has no rows, though its thick faces may still reach this tile.
    const CellBox rows = meshBox_.empty() ? CellBox{} : box.intersection(meshBox_);
    for (int z = rows.low.z; z < rows.high.z; ++z) {
        for (int y = rows.low.y; y < rows.high.y; ++y) {
            for (const Run& run :
                 runsByRow_[(z - meshBox_.low.z) * meshBox_.size().y + y - meshBox_.low.y]) {
                for (int x = std::max(run.begin, box.low.x); x < std::min(run.end, box.high.x); ++x)
                    coverage.fractions[indexInTile(glm::ivec3(x, y, z) - origin)] = 1;
            }
        }
    }
    for (const std::uint32_t i : facesByTile_[tile])
        addFace(shape_.faces[i], box, coverage);
    for (const std::uint32_t i : capsulesByTile_[tile])
        addCapsule(shape_.capsules[i], box, coverage);
    return true;
}

CellBox Voxelizer::boxOf(const Shape::Capsule& capsule) const {
    const float reach = std::max(capsule.radius, minCapsuleRadius) + 0.5F;
    return clipped(glm::min(capsule.from, capsule.to) - reach,
                   glm::max(capsule.from, capsule.to) + reach);
}

CellBox Voxelizer::boxOf(const Shape::Face& face) const {
    const auto& [a, b, c] = face.corners;
    const double reach = std::max(shape_.thickness, minFaceThickness) + 0.5;
    return clipped(glm::min(a, glm::min(b, c)) - reach, glm::max(a, glm::max(b, c)) + reach);
}

/// The cells of the grid whose centres lie between two points.
CellBox Voxelizer::clipped(const glm::dvec3& low, const glm::dvec3& high) const {
    if (!glm::all(glm::lessThanEqual(low, high)))
        return {};
    const auto firstAfter = [&](const glm::dvec3& point) {
        return glm::ivec3(
            glm::clamp(glm::ceil(point - sampleOffset), glm::dvec3(0), glm::dvec3(gridSize_)));
    };
    return {firstAfter(low), firstAfter(high)};
}

/// A row that enters more often than it leaves crosses an open mesh, and encloses nothing.
void Voxelizer::findEnclosedRuns() {
    const glm::ivec3 size = meshBox_.size();
    std::vector<std::vector<Crossing>> crossingsByRow(static_cast<std::size_t>(size.y) * size.z);
    for (const Shape::Face& face : shape_.faces) {
        const auto& [a, b, c] = face.corners;
        CellBox rows = clipped(glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c)));
        rows.low.x = 0;
        rows.high.x = 1;
        forEachCellIn(rows, [&](const glm::ivec3& row) {
            if (const std::optional<Crossing> crossing =
                    crossingOf(face.corners, glm::dvec3(row) + sampleOffset))
                crossingsByRow[(row.z - meshBox_.low.z) * size.y + row.y - meshBox_.low.y]
                    .push_back(*crossing);
        });
    }

    runsByRow_.resize(crossingsByRow.size());
    for (int row = 0; row < size.y * size.z; ++row) {
        std::vector<Crossing>& crossings = crossingsByRow[row];
        std::ranges::sort(crossings, {},
                          [](const Crossing& each) { return std::pair(each.x, each.winding); });
        int winding = 0;
        for (std::size_t i = 0; i < crossings.size(); ++i) {
            winding += crossings[i].winding;
            if (winding > 0 && i + 1 < crossings.size()) {
                const CellBox span = clipped({crossings[i].x, 0, 0}, {crossings[i + 1].x, 0, 0});
                runsByRow_[row].push_back({span.low.x, span.high.x});
            }
        }
        if (winding != 0)
            runsByRow_[row].clear();
        const int y = meshBox_.low.y + row % size.y;
        const int z = meshBox_.low.z + row / size.y;
        for (const Run& run : runsByRow_[row])
            boxes_.push_back({{run.begin, y, z}, {run.end, y + 1, z + 1}});
    }
}

void Voxelizer::addFace(const Shape::Face& face, const CellBox& tile, Coverage& coverage) const {
    const double thickness = std::max(shape_.thickness, minFaceThickness);
    const auto fractionAt = [&](double distance) {
        return static_cast<float>(std::min(thickness + 0.5 - distance, 1.0) * shape_.thickness /
                                  thickness);
    };
    const glm::dvec3 normal = glm::normalize(geometry::areaVectorOf(face.corners));
    forEachCellIn(boxOf(face).intersection(tile), [&](const glm::ivec3& cell) {
        const int i = indexInTile(cell - tile.low);
        const glm::dvec3 point = glm::dvec3(cell) + sampleOffset;
        if (fractionAt(std::abs(glm::dot(point - face.corners[0], normal))) <=
            coverage.fractions[i])
            return;
        const float fraction =
            fractionAt(glm::distance(point, geometry::closestPointOnTriangle(point, face.corners)));
        if (fraction > coverage.fractions[i]) {
            coverage.fractions[i] = fraction;
            coverage.velocities[i] = face.velocity;
        }
    });
}

void Voxelizer::addCapsule(const Shape::Capsule& capsule, const CellBox& tile,
                           Coverage& coverage) const {
    const float radius = std::max(capsule.radius, minCapsuleRadius);
    const float narrowing = capsule.radius / radius;
    const float weight =
        capsule.strength * narrowing * narrowing * (gridSize_.z > 1 ? narrowing : 1);
    const glm::vec3 axis = capsule.to - capsule.from;
    const glm::vec3 projector = axis / (glm::dot(axis, axis) + 1e-12F);
    forEachCellIn(boxOf(capsule).intersection(tile), [&](const glm::ivec3& cell) {
        const glm::vec3 offset = glm::vec3(cell) + 0.5F - capsule.from;
        const float distance =
            glm::length(offset - axis * glm::clamp(glm::dot(offset, projector), 0.0F, 1.0F));
        const float added = weight * std::min(radius + 0.5F - distance, 1.0F);
        if (!(added > 0))
            return;
        const int i = indexInTile(cell - tile.low);
        const float sum = coverage.fractions[i] + added;
        coverage.velocities[i] = glm::mix(coverage.velocities[i], capsule.velocity, added / sum);
        coverage.fractions[i] = std::min(sum, 1.0F);
    });
}

} // namespace ember::fluids
