#pragma once

#include "algo/geometry/geometry.h"
#include "algo/geometry/outline.h"
#include "core/result.h"

#include <functional>
#include <memory>
#include <span>

class dtNavMesh;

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

/// The ground that can be walked on, from Recast, and paths over it, from Detour. Any number of
/// threads may search it at once.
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

    static Result<NavMesh> build(std::span<const Triangle> triangles, const NavSettings& settings,
                                 const AreaAt& areaAt);

    std::vector<Polygon> polygons() const;

    /// The cheapest way, with a positive cost per metre for each area. It arrives if it can get
    /// a walker to touch a ball of `goalRadius`.
    NavPath findPath(const glm::dvec3& from, const glm::dvec3& to, double goalRadius,
                     std::span<const double> costs) const;

private:
    std::shared_ptr<const dtNavMesh> mesh_;
    NavSettings settings_;
    int polygonCount_ = 0;
};

} // namespace ember
