#include "algo/geometry/primitive.h"
#include "handles.h"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

namespace ember::runtime {
namespace {

bool isWithin(float value, double maximum) {
    return value >= 0 && value <= maximum;
}

Result<sim::Collider> colliderFrom(const EmberCollider& given) {
    using Type = collision::ObstacleShape::Type;
    if (!isWithin(given.restitution, 1) || !isWithin(given.friction, 10) ||
        !isWithin(given.halfLength, model::maxPropertyValue))
        return Error{{},
                     {},
                     "its restitution must be from 0 to 1, its friction from 0 to 10, and its half "
                     "length 0 or more"};

    sim::Collider collider{{.endTransform = glm::make_mat4(given.transform)},
                           given.restitution,
                           given.friction,
                           {},
                           given.id};
    collision::ObstacleShape& shape = collider.shape;
    if (given.shape == EmberColliderCapsule) {
        const double radius = geometry::uniformScaleOf(shape.endTransform);
        const glm::dvec3 along = geometry::normalizeOr(shape.endTransform[1], {0, 1, 0});
        const glm::dvec4 centre = shape.endTransform[3];
        shape = {Type::Capsule,
                 {},
                 glm::mat3_cast(geometry::fromToRotation({0, 1, 0}, along)) * radius,
                 glm::dvec2(given.halfLength)};
        shape.endTransform[3] = centre;
    } else if (given.shape == EmberColliderBox) {
        std::tie(shape.type, shape.mesh) =
            std::tuple(Type::Mesh, geometry::unitMesh(geometry::Primitive::Box));
    } else if (given.shape == EmberColliderTriangles && given.mesh) {
        std::tie(shape.type, shape.mesh) = std::tuple(Type::Mesh, given.mesh->mesh);
    } else if (given.shape != EmberColliderPlane) {
        return Error{{}, {}, "its shape is unknown, or has no mesh"};
    }
    return collider;
}

} // namespace
} // namespace ember::runtime

using namespace ember;
using namespace ember::runtime;

EmberStatus emberColliderMeshCreate(EmberContext* context, const float* positions,
                                    size_t vertexCount, const uint32_t* indices,
                                    size_t triangleCount, EmberColliderMesh** mesh) {
    *mesh = nullptr;
    return guarded(*context, [&]() -> Result<> {
        geometry::Mesh made{{}, {indices, indices + 3 * triangleCount}};
        for (std::size_t i = 0; i < vertexCount; ++i) {
            made.vertices.push_back({glm::make_vec3(positions + 3 * i), {0, 1, 0}});
            if (!(glm::length(made.vertices.back().position) <= model::maxPropertyValue))
                return Error{
                    {}, fmt::format("vertex {}", i), "it is not finite, or is far out of range"};
        }
        if (triangleCount == 0 || std::ranges::max(made.indices) >= vertexCount)
            return Error{{}, {}, "a mesh needs triangles, and each index must be that of a vertex"};
        *mesh = new EmberColliderMesh{*context,
                                      std::make_shared<const geometry::Mesh>(std::move(made))};
        return {};
    });
}

void emberColliderMeshDestroy(EmberColliderMesh* mesh) {
    destroyHandle(mesh);
}

EmberStatus emberInstanceSetColliders(EmberInstance* instance, const EmberCollider* colliders,
                                      size_t count) {
    return guarded(instance->context, [&]() -> Result<> {
        std::vector<sim::Collider> all;
        for (std::size_t i = 0; i < count; ++i) {
            Result<sim::Collider> collider = colliderFrom(colliders[i]);
            if (!collider)
                return Error{{}, fmt::format("collider {}", i), collider.error().message};
            all.push_back(std::move(*collider));
        }
        return instance->player.setColliders(std::move(all));
    });
}
