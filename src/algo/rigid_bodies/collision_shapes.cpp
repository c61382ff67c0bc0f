#include "algo/rigid_bodies/rigid_world.h"

#include "algo/geometry/lathe_meshes.h"
#include "algo/geometry/primitive.h"
#include "algo/rigid_bodies/bullet_maths.h"
#include "algo/rigs/skeleton.h"
#include "core/memoize.h"
#include "core/memoize_derived.h"

#include <BulletCollision/CollisionShapes/btShapeHull.h>

namespace ember::rigid_bodies {
namespace {

constexpr double collisionShapeMargin = 5e-4;
constexpr double minShapeThickness = 4 * collisionShapeMargin;
constexpr int maxHullPoints = 64;
constexpr double floorDepth = 1;

/// Bullet's BVH refers to the triangles, so the two are kept together.
struct TriangleMeshBvh {
    explicit TriangleMeshBvh(const geometry::Mesh& mesh) {
        for (std::size_t i = 0; i < mesh.triangleCount(); ++i) {
            const geometry::Triangle corners = mesh.triangle(i);
            triangles.addTriangle(toBullet(corners[0]), toBullet(corners[1]), toBullet(corners[2]));
        }
        tree = std::make_unique<btBvhTriangleMeshShape>(&triangles, false);
    }

    btTriangleMesh triangles;
    std::unique_ptr<btBvhTriangleMeshShape> tree;
};

CollisionShapePtr makeTriangleMeshShape(const geometry::MeshPtr& mesh, const glm::dvec3& scale) {
    const auto bvh = memoizeDerived<TriangleMeshBvh>(mesh);
    return {new btScaledBvhTriangleMeshShape(bvh->tree.get(), toBullet(scale)),
            [bvh](const btCollisionShape* scaled) { delete scaled; }};
}

/// Polyhedral features give a shape several contact points on its first step. Resting needs them,
/// because contacts are not cached between steps.
template <class Shape>
CollisionShapePtr withPolyhedralFeatures(std::shared_ptr<Shape> shape) {
    shape->setMargin(collisionShapeMargin);
    shape->initializePolyhedralFeatures();
    return shape;
}

/// Whether a mesh collider is near enough to any body to need a BVH. A BVH is slow to build, and a
/// deforming mesh needs a new one on every step.
bool isNearAnyBody(const collision::ObstacleShape& shape, double seconds,
                   std::span<const RigidBody> others) {
    geometry::Bounds swept = geometry::worldBoundsOf(shape.mesh, shape.beginTransform);
    swept.add(geometry::worldBoundsOf(shape.mesh, shape.endTransform));
    return std::ranges::any_of(others, [&](const RigidBody& other) {
        btVector3 centre;
        double radius = 0;
        other.shape->getBoundingSphere(centre, radius);
        const double reach = 2 * radius + 1 + 2 * glm::length(other.motion.velocity) * seconds;
        return swept.overlapsSegmentBounds(other.motion.position - reach,
                                           other.motion.position + reach);
    });
}

} // namespace

CollisionShapePtr makeBoxShape(const glm::dvec3& extent) {
    return withPolyhedralFeatures(std::make_shared<btBoxShape>(
        toBullet(glm::max(glm::abs(extent), minShapeThickness) / 2.0)));
}

CollisionShapePtr makeCylinderShape(double radius, double height) {
    auto shape = std::make_shared<btCylinderShape>(
        toBullet(glm::max(glm::dvec3(radius, height / 2, radius), minShapeThickness)));
    shape->setMargin(collisionShapeMargin);
    return shape;
}

CollisionShapePtr makeCapsuleShape(double radius, double cylinderLength) {
    if (cylinderLength > 0)
        return std::make_shared<btCapsuleShape>(std::max(radius, minShapeThickness),
                                                cylinderLength);
    return std::make_shared<btSphereShape>(std::max(radius, minShapeThickness));
}

CollisionShapePtr makeConvexHullShape(std::span<const geometry::Vertex> vertices) {
    auto shape = std::make_shared<btConvexHullShape>();
    shape->setMargin(0);
    for (const geometry::Vertex& vertex : vertices)
        shape->addPoint(toBullet(vertex.position), false);
    shape->optimizeConvexHull();
    if (btShapeHull simplified(shape.get());
        shape->getNumPoints() > maxHullPoints && simplified.buildHull(0))
        shape = std::make_shared<btConvexHullShape>(simplified.getVertexPointer()->m_floats,
                                                    simplified.numVertices());
    if (shape->getNumPoints() < 4)
        return makeCapsuleShape(0, 0);
    shape->setMargin(collisionShapeMargin);
    shape->recalcLocalAabb();
    return withPolyhedralFeatures(shape);
}

std::optional<RigidBody> makeColliderBody(const collision::ObstacleShape& shape, double seconds,
                                          std::span<const RigidBody> others) {
    const rigs::JointPose from = rigs::JointPose::fromMatrix(shape.beginTransform);
    const rigs::JointPose to = rigs::JointPose::fromMatrix(shape.endTransform);
    if (!geometry::tryInverse(shape.beginTransform) || !geometry::tryInverse(shape.endTransform) ||
        !(glm::length(to.translation) + glm::length(to.scale) < 1e9))
        return std::nullopt;

    RigidBody body{
        nullptr,
        {from.translation, from.rotation, (to.translation - from.translation) / seconds,
         geometry::toRotationVector(to.rotation * glm::conjugate(from.rotation)) / seconds}};
    const glm::dmat4 toLocal = glm::inverse(shape.beginTransform);
    const auto anyDynamicBody = [&](const auto& predicate) {
        return std::ranges::any_of(others, [&](const RigidBody& other) {
            return other.mass > 0 &&
                   predicate(geometry::transformPoint(toLocal, other.motion.position));
        });
    };
    const double halfLength = shape.halfLengths.x;
    if (shape.type == collision::ObstacleShape::Type::Capsule) {
        const bool isHollow = anyDynamicBody([&](const glm::dvec3& local) {
            return glm::distance(local, {0, std::clamp(local.y, -halfLength, halfLength), 0}) < 1;
        });
        body.shape = isHollow
                         ? makeTriangleMeshShape(
                               memoize<geometry::Mesh, 4>(
                                   halfLength, [&] { return geometry::capsuleMesh(halfLength); }),
                               from.scale)
                         : makeCapsuleShape(from.scale.x, 2 * from.scale.x * halfLength);
    } else if (shape.type == collision::ObstacleShape::Type::Quad) {
        const glm::dvec3 up = from.rotation * glm::dvec3(0, 1, 0);
        const bool hasBodyBelow = anyDynamicBody([](const glm::dvec3& local) {
            return local.y < 0 && std::max(std::abs(local.x), std::abs(local.z)) < 0.6;
        });
        const double depth = hasBodyBelow ? minShapeThickness : floorDepth;
        body.shape = makeBoxShape({from.scale.x, depth, from.scale.z});
        body.motion.position -= up * (depth / 2);
    } else if (shape.mesh == geometry::unitMesh(geometry::Primitive::Box) &&
               !anyDynamicBody([](const glm::dvec3& local) {
                   return glm::all(glm::lessThan(glm::abs(local), glm::dvec3(0.5)));
               })) {
        body.shape = makeBoxShape(from.scale);
    } else if (shape.mesh && !shape.mesh->indices.empty() &&
               isNearAnyBody(shape, seconds, others)) {
        body.shape = makeTriangleMeshShape(shape.mesh, from.scale);
    }
    return body.shape ? std::optional(body) : std::nullopt;
}

} // namespace ember::rigid_bodies
