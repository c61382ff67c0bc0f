#include "algo/recast/recast_navmesh.h"

#include "core/portable_math.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cfloat>

namespace ember::recast {
namespace {

constexpr int cornersPerPolygon = 6;
constexpr float contourErrorCells = 1.1F;
constexpr int minRegionCells = 16;
constexpr int mergedRegionCells = 400;

/// Detour measures between edge midpoints, so long edges would distort its costs.
constexpr int maxEdgeCells = 20;

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*)) {
    return {pointer, release};
}

/// The settings converted to Recast's voxel units.
struct VoxelConfig {
    explicit VoxelConfig(agents::NavMeshSettings& settings)
        : boundsMin(settings.bounds.min), boundsMax(settings.bounds.max) {
        const glm::dvec3 size = settings.bounds.max - settings.bounds.min;
        settings.cellSize = std::max(settings.cellSize,
                                     std::max(size.x, size.z) / agents::NavMesh::maxCellsPerSide);
        cellSize = static_cast<float>(settings.cellSize);
        cellHeight =
            static_cast<float>(std::max(settings.cellSize / 3, size.y / (RC_SPAN_MAX_HEIGHT - 1)));
        rcCalcGridSize(&boundsMin.x, &boundsMax.x, cellSize, &columns, &rows);
        radius = static_cast<int>(std::min(std::ceil(settings.agentRadius / cellSize), 120.0));
        height =
            static_cast<int>(std::clamp(std::ceil(settings.agentHeight / cellHeight), 3.0, 250.0));
        step = static_cast<int>(
            std::min(std::floor(settings.maxStepHeight / cellHeight + 1e-3), 250.0));
    }

    glm::vec3 boundsMin;
    glm::vec3 boundsMax;
    float cellSize;
    float cellHeight;
    int columns = 0;
    int rows = 0;
    int radius;
    int height;
    int step;
};

/// Finds the open space above the walkable ground. Triangles are walkable from either side.
bool buildCompactHeightfield(rcContext& context, std::span<const geometry::Triangle> triangles,
                             double slope, const VoxelConfig& voxels,
                             rcCompactHeightfield& ground) {
    const auto heightfield = owned(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(&context, *heightfield, voxels.columns, voxels.rows,
                             &voxels.boundsMin.x, &voxels.boundsMax.x, voxels.cellSize,
                             voxels.cellHeight))
        return false;

    const double minSlopeCosine = portable::sinCosTurns(slope / 360).cos;
    for (const geometry::Triangle& triangle : triangles) {
        const glm::dvec3 area = geometry::areaVectorOf(triangle);
        if (!(glm::length(area) < 1e18))
            continue;
        const bool isGround = std::abs(area.y) >= minSlopeCosine * glm::length(area);
        const std::array<glm::vec3, 3> corners{triangle[0], triangle[1], triangle[2]};
        if (!rcRasterizeTriangle(&context, &corners[0].x, &corners[1].x, &corners[2].x,
                                 isGround ? RC_WALKABLE_AREA : RC_NULL_AREA, *heightfield,
                                 voxels.step))
            return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, voxels.step, *heightfield);

    rcFilterWalkableLowHeightSpans(&context, voxels.height, *heightfield);
    return rcBuildCompactHeightfield(&context, voxels.height, voxels.step, *heightfield, ground);
}

/// Recast's areas start from 1.
void markAreas(const VoxelConfig& voxels, const agents::NavMesh::AreaAt& areaAt,
               rcCompactHeightfield& ground) {
    for (int row = 0; row < ground.height; ++row) {
        for (int column = 0; column < ground.width; ++column) {
            const rcCompactCell& cell = ground.cells[row * ground.width + column];
            for (int i = cell.index; i < cell.index + cell.count; ++i) {
                const glm::dvec3 offset((column + 0.5) * voxels.cellSize,
                                        ground.spans[i].y * voxels.cellHeight,
                                        (row + 0.5) * voxels.cellSize);
                ground.areas[i] = static_cast<unsigned char>(
                    areaAt(glm::dvec3(voxels.boundsMin) + offset).value_or(-1) + 1);
            }
        }
    }
}

std::shared_ptr<const dtNavMesh> createDetourMesh(const rcPolyMesh& polygons,
                                                  const rcPolyMeshDetail& detail,
                                                  const agents::NavMeshSettings& settings) {
    const std::vector<unsigned short> flags(polygons.npolys, 1);
    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = flags.data();
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts;
    tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris;
    tile.detailTriCount = detail.ntris;
    tile.walkableHeight = static_cast<float>(settings.agentHeight);
    tile.walkableRadius = static_cast<float>(settings.agentRadius);
    tile.walkableClimb = static_cast<float>(settings.maxStepHeight);
    std::copy_n(polygons.bmin, 3, tile.bmin);
    std::copy_n(polygons.bmax, 3, tile.bmax);
    tile.cs = polygons.cs;
    tile.ch = polygons.ch;
    tile.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &data, &size))
        return nullptr;
    auto mesh = std::make_shared<dtNavMesh>();
    if (dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)))
        return mesh;
    dtFree(data);
    return nullptr;
}

/// Detour's polygon corridor is approximate, so corners are cut wherever that costs no more.
geometry::Polyline shortcutPath(const std::vector<glm::vec3>& corners, const dtNavMeshQuery& query,
                                const dtQueryFilter& filter) {
    constexpr std::size_t maxShortcutCorners = 12;
    constexpr float heightTolerance = 0.5F;
    const auto costOf = [&](const glm::vec3& from, const glm::vec3& to) {
        std::array<dtPolyRef, 256> crossed{};
        dtRaycastHit hit{};
        hit.path = crossed.data();
        hit.maxPath = crossed.size();

        // A ray that starts on a corner of its polygon may count as missing it.
        const glm::vec3 start = glm::mix(from, to, 1e-3F);
        glm::vec3 end = glm::mix(from, to, 1 - 1e-3F);
        const glm::vec3 extent(0.01F, heightTolerance, 0.01F);
        dtPolyRef first = 0;
        query.findNearestPoly(&start.x, &extent.x, &filter, &first, nullptr);
        const dtStatus status =
            query.raycast(first, &start.x, &end.x, &filter, DT_RAYCAST_USE_COSTS, &hit);
        const bool isClear =
            status == DT_SUCCESS && hit.t >= 1 && hit.pathCount > 0 &&
            dtStatusSucceed(query.getPolyHeight(crossed[hit.pathCount - 1], &end.x, &end.y)) &&
            std::abs(end.y - to.y) < heightTolerance;
        return isClear ? std::optional(hit.pathCost) : std::nullopt;
    };

    std::vector<float> costsSoFar{0};
    for (std::size_t i = 1; i < corners.size(); ++i)
        costsSoFar.push_back(
            costsSoFar.back() +
            costOf(corners[i - 1], corners[i]).value_or(glm::distance(corners[i - 1], corners[i])));

    geometry::Polyline kept;
    for (std::size_t from = 0; from < corners.size();) {
        kept.emplace_back(corners[from]);
        std::size_t to =
            std::max(from + 1, std::min(from + maxShortcutCorners, corners.size() - 1));
        while (to > from + 1 && costOf(corners[from], corners[to]).value_or(FLT_MAX) >
                                    costsSoFar[to] - costsSoFar[from])
            --to;
        from = to;
    }
    return kept;
}

class DetourNavMesh : public agents::NavMesh {
public:
    DetourNavMesh(std::shared_ptr<const dtNavMesh> mesh, const agents::NavMeshSettings& settings,
                  int polygonCount)
        : mesh_(std::move(mesh)), settings_(settings), polygonCount_(polygonCount) {}

    std::vector<Polygon> polygons() const override;
    agents::NavPath findPath(const glm::dvec3& from, const glm::dvec3& to, double goalRadius,
                             std::span<const double> costs) const override;

private:
    std::shared_ptr<const dtNavMesh> mesh_;
    agents::NavMeshSettings settings_;
    int polygonCount_;
};

std::vector<agents::NavMesh::Polygon> DetourNavMesh::polygons() const {
    const dtMeshTile& tile = *mesh_->getTile(0);
    std::vector<Polygon> all;
    for (const dtPoly& polygon : std::span(tile.polys, polygonCount_)) {
        geometry::Polyline corners;
        for (const std::size_t vertex : std::span(polygon.verts, polygon.vertCount))
            corners.emplace_back(glm::make_vec3(tile.verts + 3 * vertex));
        all.push_back({std::move(corners), polygon.getArea() - 1});
    }
    return all;
}

agents::NavPath DetourNavMesh::findPath(const glm::dvec3& from, const glm::dvec3& to,
                                        double goalRadius, std::span<const double> costs) const {
    // The search's heuristic assumes that a metre costs at least 1.
    dtQueryFilter filter;
    const double cheapest = *std::min_element(costs.begin(), costs.end());
    for (std::size_t area = 0; area < costs.size(); ++area)
        filter.setAreaCost(static_cast<int>(area) + 1, static_cast<float>(costs[area] / cheapest));

    dtNavMeshQuery query;
    if (dtStatusFailed(query.init(mesh_.get(), std::min(4 * polygonCount_ + 16, 65'535))))
        return {};
    const auto snap = [&](glm::vec3& point, double extent) {
        const glm::vec3 requested = point;
        const glm::vec3 box(extent, extent + settings_.agentHeight, extent);
        dtPolyRef polygon = 0;
        query.findNearestPoly(&requested.x, &box.x, &filter, &polygon, &point.x);
        return polygon;
    };

    const double margin = settings_.agentRadius + 3 * settings_.cellSize;
    glm::vec3 start = from;
    glm::vec3 end = glm::clamp(to, settings_.bounds.min, settings_.bounds.max);
    dtPolyRef first = snap(start, 2 * margin);
    const bool startsOff = first == 0;
    if (startsOff) {
        start = glm::clamp(from, settings_.bounds.min, settings_.bounds.max);
        first = snap(start, 2 * settings_.bounds.radius());
    }
    dtPolyRef last = snap(end, margin + goalRadius);
    const bool endsOff =
        last == 0 || glm::distance(to, glm::clamp(to, settings_.bounds.min, settings_.bounds.max)) >
                         margin + goalRadius + settings_.agentHeight;
    if (last == 0)
        last = snap(end, 2 * settings_.bounds.radius());

    std::vector<dtPolyRef> corridor(polygonCount_);
    int length = 0;
    const dtStatus status = query.findPath(first, last, &start.x, &end.x, &filter, corridor.data(),
                                           &length, polygonCount_);
    if (dtStatusFailed(status) || length == 0)
        return {};

    const bool isPartial = dtStatusDetail(status, DT_PARTIAL_RESULT);
    if (const glm::vec3 requested = end; isPartial)
        query.closestPointOnPoly(corridor[length - 1], &requested.x, &end.x, nullptr);
    std::vector<glm::vec3> corners(length + 2);
    int count = 0;
    query.findStraightPath(&start.x, &end.x, corridor.data(), length, &corners[0].x, nullptr,
                           nullptr, &count, length + 2);

    const glm::dvec3 gap = to - glm::dvec3(end);
    corners.resize(count);
    geometry::Polyline path = shortcutPath(corners, query, filter);
    if (startsOff)
        path.insert(path.begin(), from);
    return {std::move(path),
            !isPartial && glm::length(glm::dvec2(gap.x, gap.z)) <= margin + goalRadius &&
                std::abs(gap.y) <= settings_.agentHeight + goalRadius,
            endsOff};
}

} // namespace

Result<agents::NavMeshPtr> buildRecastNavMesh(std::span<const geometry::Triangle> triangles,
                                              const agents::NavMeshSettings& settings,
                                              const agents::NavMesh::AreaAt& areaAt) {
    const Error noGround{{}, {}, "has no ground to walk on; it needs a floor that collides"};
    const Error tooComplex{{}, {}, "is too complex; make its cells larger or its box smaller"};
    if (settings.bounds.empty() || !(settings.bounds.radius() < 1e7))
        return noGround;

    agents::NavMeshSettings fitted = settings;
    const VoxelConfig voxels(fitted);
    if (voxels.columns < 1 || voxels.rows < 1)
        return noGround;

    rcContext context(false);
    const auto ground = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!buildCompactHeightfield(context, triangles, settings.maxSlope, voxels, *ground))
        return tooComplex;
    markAreas(voxels, areaAt, *ground);

    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!rcErodeWalkableArea(&context, voxels.radius, *ground) ||
        !rcBuildDistanceField(&context, *ground) ||
        !rcBuildRegions(&context, *ground, 0, minRegionCells, mergedRegionCells) ||
        !rcBuildContours(&context, *ground, contourErrorCells, maxEdgeCells, *contours,
                         RC_CONTOUR_TESS_WALL_EDGES | RC_CONTOUR_TESS_AREA_EDGES) ||
        !rcBuildPolyMesh(&context, *contours, cornersPerPolygon, *polygons) ||
        !rcBuildPolyMeshDetail(&context, *polygons, *ground, 12 * voxels.cellSize,
                               4 * voxels.cellHeight, *detail))
        return tooComplex;
    if (polygons->npolys == 0)
        return noGround;

    std::shared_ptr<const dtNavMesh> mesh = createDetourMesh(*polygons, *detail, settings);
    if (!mesh)
        return tooComplex;
    return agents::NavMeshPtr(
        std::make_shared<const DetourNavMesh>(std::move(mesh), fitted, polygons->npolys));
}

} // namespace ember::recast
