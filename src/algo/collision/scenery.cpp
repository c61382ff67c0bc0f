#include "algo/collision/scenery.h"

#include "algo/geometry/primitive.h"
#include "algo/geometry/turned_meshes.h"

namespace ember {

Scenery::Scenery(std::span<const ObstacleShape> shapes) {
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (std::unique_ptr<Obstacle> obstacle = Obstacle::make(shapes[i], 0)) {
            const Bounds bounds = obstacle->bounds();
            solids_.push_back({std::move(obstacle), bounds, i});
        }
    }
}

std::optional<Scenery::Hit> Scenery::cast(const glm::dvec3& from, const glm::dvec3& to,
                                          std::optional<std::size_t> ignored) const {
    std::optional<Hit> first;
    glm::dvec3 end = to;
    for (const Solid& solid : solids_) {
        if (solid.index == ignored || !mayCross(solid.bounds, from, end))
            continue;
        if (const auto touch =
                solid.obstacle->sweep({from, (from + end) / 2.0, end}, 1, 1, false)) {
            end = touch->point;
            first = {glm::distance(from, end), solid.index};
        }
    }
    return first;
}

bool Scenery::holds(const glm::dvec3& point) const {
    return std::any_of(solids_.begin(), solids_.end(), [&](const Solid& solid) {
        return mayCross(solid.bounds, point, point) && solid.obstacle->holds(point);
    });
}

std::vector<Triangle> trianglesOf(const ObstacleShape& shape) {
    const MeshPtr mesh = shape.form == ObstacleShape::Form::Capsule
                             ? std::make_shared<Mesh>(capsuleMesh(shape.halfLengths.y))
                         : shape.mesh ? shape.mesh
                                      : unitMesh(Primitive::Plane);
    std::vector<Triangle> triangles(mesh->triangleCount());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        triangles[i] = mesh->triangle(i);
        for (glm::dvec3& corner : triangles[i])
            corner = transformPoint(shape.end, corner);
    }
    return triangles;
}

} // namespace ember
