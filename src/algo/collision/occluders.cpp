#include "algo/collision/occluders.h"

#include "algo/geometry/lathe_meshes.h"
#include "algo/geometry/primitive.h"

namespace ember::collision {

Occluders::Occluders(std::span<const ObstacleShape> shapes) {
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (std::unique_ptr<Obstacle> obstacle = Obstacle::make(shapes[i], 0)) {
            const geometry::Bounds bounds = obstacle->bounds();
            occluders_.push_back({std::move(obstacle), bounds, i});
        }
    }
}

std::optional<Occluders::Hit> Occluders::raycast(const glm::dvec3& from, const glm::dvec3& to,
                                                 std::optional<std::size_t> ignored) const {
    std::optional<Hit> first;
    glm::dvec3 end = to;
    for (const Occluder& occluder : occluders_) {
        if (occluder.index == ignored || !segmentMayHit(occluder.bounds, from, end))
            continue;
        if (const auto contact =
                occluder.obstacle->sweep({from, (from + end) / 2.0, end}, 1, 1, false)) {
            end = contact->point;
            first = {glm::distance(from, end), occluder.index};
        }
    }
    return first;
}

bool Occluders::contains(const glm::dvec3& point) const {
    return std::any_of(occluders_.begin(), occluders_.end(), [&](const Occluder& occluder) {
        return segmentMayHit(occluder.bounds, point, point) && occluder.obstacle->contains(point);
    });
}

std::vector<geometry::Triangle> worldTrianglesOf(const ObstacleShape& shape) {
    const geometry::MeshPtr mesh =
        shape.type == ObstacleShape::Type::Capsule
            ? std::make_shared<geometry::Mesh>(geometry::capsuleMesh(shape.halfLengths.y))
        : shape.mesh ? shape.mesh
                     : geometry::unitMesh(geometry::Primitive::Plane);
    std::vector<geometry::Triangle> triangles(mesh->triangleCount());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        triangles[i] = mesh->triangle(i);
        for (glm::dvec3& corner : triangles[i])
            corner = geometry::transformPoint(shape.endTransform, corner);
    }
    return triangles;
}

} // namespace ember::collision
