#pragma once

#include "algo/procedural/scatter.h"
#include "sim/surface.h"

namespace ember::sim {

/// Finds the points of dissolving surfaces that the front is passing.
class DissolveFront {
public:
    /// Null if none of the surfaces dissolves. Recent results are cached.
    static std::shared_ptr<const DissolveFront> of(std::span<const Surface> surfaces);

    /// Use `of`.
    DissolveFront(std::vector<geometry::MeshPtr> restMeshes, const materials::DissolveField& field);

    /// A point on one of the surfaces.
    struct Point {
        std::size_t surface = 0;
        procedural::MeshLocation location{};
    };

    /// A random point where the field equals `amount`. The chance that there is one is the front's
    /// size over its greatest size, so a steady sweep leaves as many points on each area.
    std::optional<Point> sample(float amount, std::uint64_t key) const;

private:
    float valueAt(const Point& point) const;

    /// Moves a point within its triangle, towards where the field equals `amount`.
    Point refined(Point point, float amount) const;

    std::vector<geometry::MeshPtr> meshes_;
    materials::DissolveField field_;
    std::vector<std::pair<float, Point>> samples_; ///< Evenly spread, and sorted by their value.
    std::ptrdiff_t maxInBand_ = 1;
};

} // namespace ember::sim
