#pragma once

#include "algo/geometry/geometry.h"
#include "algo/geometry/outline.h"
#include "core/result.h"

#include <functional>
#include <memory>
#include <span>

namespace ember {

/// Where a navigation mesh lies, and who is to walk on it. Lengths are in metres.
struct NavSettings {
    Bounds bounds;
    double radius = 0.3;
    double height = 1.8;
    double step = 0.3;
    double slope = 45; ///< Degrees.
    double cell = 0.15;
};

struct NavPath {
    Polyline corners; ///< From a start off the mesh, it first goes straight to it.

    /// If not, it ends as near to the goal as can be reached.
    bool arrives = false;

    /// Whether there is no walkable ground at the goal at all, joined to the start or not.
    bool endsOffMesh = false;
};

/// The ground that can be walked on, and paths over it. Any number of threads may search it at
/// once. `algo/recast` implements it.
class NavMesh {
public:
    static constexpr int areaCount = 62;

    /// A larger mesh gets coarser cells.
    static constexpr double mostCellsAcross = 768;

    /// The area that a point of the ground belongs to, or nothing if it is barred.
    using AreaAt = std::function<std::optional<int>(const glm::dvec3&)>;

    struct Polygon {
        Polyline corners;
        int area;
    };

    virtual ~NavMesh() = default;

    virtual std::vector<Polygon> polygons() const = 0;

    /// The cheapest path, given a positive cost per metre for each area. It arrives if it brings an
    /// agent into contact with a sphere of `goalRadius` at `to`.
    virtual NavPath findPath(const glm::dvec3& from, const glm::dvec3& to, double goalRadius,
                             std::span<const double> costs) const = 0;
};

using NavMeshPtr = std::shared_ptr<const NavMesh>;
using NavMeshBuilder = Result<NavMeshPtr> (*)(std::span<const Triangle> triangles,
                                              const NavSettings& settings,
                                              const NavMesh::AreaAt& areaAt);

} // namespace ember
