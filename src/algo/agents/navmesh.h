#pragma once

#include "algo/geometry/geometry.h"
#include "algo/geometry/polylines.h"
#include "core/result.h"

#include <functional>
#include <memory>
#include <span>

namespace ember::agents {

/// The bounds of a navigation mesh and the size of its agents. Lengths are in metres.
struct NavMeshSettings {
    geometry::Bounds bounds;
    double agentRadius = 0.3;
    double agentHeight = 1.8;
    double maxStepHeight = 0.3;
    double maxSlope = 45; ///< Degrees.
    double cellSize = 0.15;
};

/// The result of a path query.
struct NavPath {
    geometry::Polyline
        corners; ///< If the start is off the mesh, the path first goes straight to the mesh.

    /// If false, the path ends at the reachable point nearest to the goal.
    bool reachesGoal = false;

    /// Whether the goal has no walkable ground at all, whether connected to the start or not.
    bool endsOffMesh = false;
};

/// The walkable ground, and path queries over it. Any number of threads may search it at once.
/// `algo/recast` implements it.
class NavMesh {
public:
    static constexpr int areaCount = 62;

    /// A larger mesh gets coarser cells.
    static constexpr double maxCellsPerSide = 768;

    /// Returns the area that a ground point belongs to, or nothing if the point is blocked.
    using AreaAt = std::function<std::optional<int>(const glm::dvec3&)>;

    struct Polygon {
        geometry::Polyline corners;
        int area;
    };

    virtual ~NavMesh() = default;

    virtual std::vector<Polygon> polygons() const = 0;

    /// The cheapest path, given a positive cost per metre for each area. The path reaches the goal
    /// if it brings an agent into contact with a sphere of `goalRadius` at `to`.
    virtual NavPath findPath(const glm::dvec3& from, const glm::dvec3& to, double goalRadius,
                             std::span<const double> costs) const = 0;
};

using NavMeshPtr = std::shared_ptr<const NavMesh>;
using NavMeshBuilder = Result<NavMeshPtr> (*)(std::span<const geometry::Triangle> triangles,
                                              const NavMeshSettings& settings,
                                              const NavMesh::AreaAt& areaAt);

} // namespace ember::agents
