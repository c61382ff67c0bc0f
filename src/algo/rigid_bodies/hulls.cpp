#include "algo/rigid_bodies/rigid_world.h"

#include "algo/geometry/primitive.h"
#include "algo/geometry/turned_meshes.h"
#include "algo/rigid_bodies/bullet_maths.h"
#include "algo/rigs/skeleton.h"
#include "core/derived.h"
#include "core/memo.h"

#include <BulletCollision/CollisionShapes/btShapeHull.h>

namespace ember {
namespace {

constexpr double hullMargin = 5e-4;
constexpr double thinnestHull = 4 * hullMargin;
constexpr int mostHullPoints = 64;
constexpr double floorDepth = 1;

/// Bullet's BVH refers to the triangles, so the two are kept together.
struct TriangleHull {
    explicit TriangleHull(const Mesh& mesh) {
        for (std::size_t i = 0; i < mesh.triangleCount(); ++i) {
            const Triangle corners = mesh.triangle(i);
            triangles.addTriangle(toBullet(corners[0]), toBullet(corners[1]), toBullet(corners[2]));
        }
        tree = std::make_unique<btBvhTriangleMeshShape>(&triangles, false);
    }

    btTriangleMesh triangles;
    std::unique_ptr<btBvhTriangleMeshShape> tree;
};

Hull meshHull(const MeshPtr& mesh, const glm::dvec3& scale) {
    const auto whole = derivedFrom<TriangleHull>(mesh);
    return {new btScaledBvhTriangleMeshShape(whole->tree.get(), toBullet(scale)),
            [whole](const btCollisionShape* scaled) { delete scaled; }};
}

/// Polyhedral features give a shape several contact points on its first step. Resting needs them,
/// because contacts are not cached between steps.
template <class Shape>
Hull withFaces(std::shared_ptr<Shape> shape) {
    shape->setMargin(hullMargin);
    shape->initializePolyhedralFeatures();
    return shape;
}

/// Whether a mesh collider is near enough to any body to need a BVH. A BVH is slow to build, and a
/// deforming mesh needs a new one on every step.
bool isWithinReach(const ObstacleShape& shape, double seconds, std::span<const RigidBody> others) {
    Bounds swept = boundsOf(shape.mesh, shape.begin);
    swept.add(boundsOf(shape.mesh, shape.end));
    return std::ranges::any_of(others, [&](const RigidBody& other) {
        btVector3 centre;
        double radius = 0;
        other.hull->getBoundingSphere(centre, radius);
        const double reach = 2 * radius + 1 + 2 * glm::length(other.motion.velocity) * seconds;
        return swept.overlapsSpan(other.motion.position - reach, other.motion.position + reach);
    });
}

} // namespace

Hull boxHull(const glm::dvec3& extent) {
    return withFaces(
        std::make_shared<btBoxShape>(toBullet(glm::max(glm::abs(extent), thinnestHull) / 2.0)));
}

Hull cylinderHull(double radius, double height) {
    auto shape = std::make_shared<btCylinderShape>(
        toBullet(glm::max(glm::dvec3(radius, height / 2, radius), thinnestHull)));
    shape->setMargin(hullMargin);
    return shape;
}

Hull capsuleHull(double radius, double straight) {
    if (straight > 0)
        return std::make_shared<btCapsuleShape>(std::max(radius, thinnestHull), straight);
    return std::make_shared<btSphereShape>(std::max(radius, thinnestHull));
}

Hull convexHull(std::span<const Vertex> vertices) {
    auto shape = std::make_shared<btConvexHullShape>();
    shape->setMargin(0);
    for (const Vertex& vertex : vertices)
        shape->addPoint(toBullet(vertex.position), false);
    shape->optimizeConvexHull();
    if (btShapeHull fewer(shape.get());
        shape->getNumPoints() > mostHullPoints && fewer.buildHull(0))
        shape = std::make_shared<btConvexHullShape>(fewer.getVertexPointer()->m_floats,
                                                    fewer.numVertices());
    if (shape->getNumPoints() < 4)
        return capsuleHull(0, 0);
    shape->setMargin(hullMargin);
    shape->recalcLocalAabb();
    return withFaces(shape);
}

std::optional<RigidBody> bodyOf(const ObstacleShape& shape, double seconds,
                                std::span<const RigidBody> others) {
    const JointPose from = JointPose::nearest(shape.begin);
    const JointPose to = JointPose::nearest(shape.end);
    if (!inverseOf(shape.begin) || !inverseOf(shape.end) ||
        !(glm::length(to.translation) + glm::length(to.scale) < 1e9))
        return std::nullopt;

    RigidBody body{nullptr,
                   {from.translation, from.rotation, (to.translation - from.translation) / seconds,
                    toRotationVector(to.rotation * glm::conjugate(from.rotation)) / seconds}};
    const glm::dmat4 undo = glm::inverse(shape.begin);
    const auto hasAnyWhere = [&](const auto& isThere) {
        return std::ranges::any_of(others, [&](const RigidBody& other) {
            return other.mass > 0 && isThere(transformPoint(undo, other.motion.position));
        });
    };
    const double straight = shape.halfLengths.x;
    if (shape.form == ObstacleShape::Form::Capsule) {
        const bool isHollow = hasAnyWhere([&](const glm::dvec3& own) {
            return glm::distance(own, {0, std::clamp(own.y, -straight, straight), 0}) < 1;
        });
        body.hull =
            isHollow
                ? meshHull(remembered<Mesh, 4>(straight, [&] { return capsuleMesh(straight); }),
                           from.scale)
                : capsuleHull(from.scale.x, 2 * from.scale.x * straight);
    } else if (shape.form == ObstacleShape::Form::Panel) {
        const glm::dvec3 up = from.rotation * glm::dvec3(0, 1, 0);
        const bool isOver = hasAnyWhere([](const glm::dvec3& own) {
            return own.y < 0 && std::max(std::abs(own.x), std::abs(own.z)) < 0.6;
        });
        const double depth = isOver ? thinnestHull : floorDepth;
        body.hull = boxHull({from.scale.x, depth, from.scale.z});
        body.motion.position -= up * (depth / 2);
    } else if (shape.mesh == unitMesh(Primitive::Box) && !hasAnyWhere([](const glm::dvec3& own) {
                   return glm::all(glm::lessThan(glm::abs(own), glm::dvec3(0.5)));
               })) {
        body.hull = boxHull(from.scale);
    } else if (shape.mesh && !shape.mesh->indices.empty() &&
               isWithinReach(shape, seconds, others)) {
        body.hull = meshHull(shape.mesh, from.scale);
    }
    return body.hull ? std::optional(body) : std::nullopt;
}

} // namespace ember
