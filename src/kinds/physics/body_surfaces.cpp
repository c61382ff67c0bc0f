#include "kinds/physics/body_surfaces.h"

namespace ember::physics {
namespace {

geometry::UvProjection bodyProjectionOf(RigidBodySettings::ShapeType type) {
    using enum RigidBodySettings::ShapeType;
    if (type == Sphere)
        return geometry::UvProjection::Sphere;
    return type >= Cylinder && type <= Capsule ? geometry::UvProjection::Cylinder
                                               : geometry::UvProjection::Box;
}

} // namespace

BodySurfaces::BodySurfaces(const RigidBodySettings& body, const sim::EvalContext& context,
                           const sim::Pose& pose)
    : style_(body.material, context.document.assets(), bodyProjectionOf(body.shapeType)),
      halfSize_(glm::abs(body.extent * pose.scale()) / 2.0) {
    style_.withGloss(body.gloss);
    const geometry::MeshPtr whole = unitMeshOfBody(context.document, body);
    material_ = style_.styled({whole}).material;

    // Shards have no submeshes, so they take the colour of the model's largest part.
    const std::vector<geometry::MeshPart> parts = geometry::splitByMaterial(whole);
    const auto largest = std::ranges::max_element(
        parts, {}, [](const geometry::MeshPart& part) { return part.mesh->indices.size(); });
    if (largest != parts.end() && largest->material)
        shardColor_ = {glm::vec3(largest->material->baseColor), 1};
}

void BodySurfaces::add(const BodyShape& shape, sim::Surface surface,
                       std::vector<sim::Surface>& surfaces) const {
    if (!surface.mesh->submeshes.empty())
        return style_.addSurfaces(surface, surfaces);

    // A shard is projected as the whole body was, so its texture does not jump when it breaks.
    if (const std::optional<geometry::UvProjection> projection =
            style_.projectionFor(*surface.mesh)) {
        surface.mesh = shape.isShard
                           ? std::make_shared<const geometry::Mesh>(geometry::projectUvs(
                                 *surface.mesh, *projection,
                                 {-halfSize_ - shape.centreOfMass, halfSize_ - shape.centreOfMass}))
                           : geometry::withProjectedUvs(surface.mesh, *projection);
    }
    surface.color *= shardColor_;
    surface.material = material_;
    surfaces.push_back(std::move(surface));
}

} // namespace ember::physics
