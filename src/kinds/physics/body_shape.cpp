#include "kinds/physics/rigid_body.h"

#include "algo/geometry/lathe_meshes.h"
#include "algo/geometry/primitive.h"
#include "algo/rigid_bodies/fracture.h"
#include "core/portable_math.h"
#include "sim/behaviour.h"

#include <algorithm>

namespace ember::physics {
namespace {

constexpr std::size_t maxFractureTriangles = 50'000;

geometry::MeshPtr roundedCube() {
    constexpr float rounding = 0.1F;
    geometry::Mesh mesh = *geometry::morphableMesh(geometry::Primitive::Box);
    for (geometry::Vertex& vertex : mesh.vertices) {
        const glm::vec3 core = glm::clamp(vertex.position, rounding - 0.5F, 0.5F - rounding);
        vertex.normal = glm::normalize(vertex.position - core);
        vertex.position = core + vertex.normal * rounding;
    }
    return std::make_shared<const geometry::Mesh>(std::move(mesh));
}

geometry::Mesh buildDiePips() {
    constexpr std::uint32_t sides = 16;
    const std::array<glm::dvec2, 3> pairs{{{1, 1}, {1, -1}, {1, 0}}};
    geometry::Mesh mesh;
    for (int number = 1; number <= 6; ++number) {
        const glm::dvec3 out = dieFaceNormal(number);
        const glm::dvec3 across(out.y, out.z, out.x);
        const glm::dmat2x3 plane(across, glm::cross(out, across));
        for (int pip = 0; pip < number; ++pip) {
            const bool isMiddle = number % 2 == 1 && pip == number - 1;
            const glm::dvec2 spot =
                isMiddle ? glm::dvec2(0) : pairs[pip / 2] * (pip % 2 == 0 ? 0.24 : -0.24);
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            for (std::uint32_t i = 0; i < sides; ++i) {
                const portable::SinCos angle = portable::sinCosTurns(1.0 * i / sides);
                mesh.vertices.push_back(
                    {out * 0.502 + plane * (spot + 0.09 * glm::dvec2(angle.cos, angle.sin)), out});
                if (i > 1)
                    mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
            }
        }
    }
    return mesh;
}

geometry::MeshPtr scaleAndRecentre(geometry::Mesh mesh, const glm::dvec3& size,
                                   const glm::dvec3& centre) {
    for (geometry::Vertex& vertex : mesh.vertices)
        vertex = {glm::dvec3(vertex.position) * size - centre,
                  geometry::normalizeOr(glm::dvec3(vertex.normal) / size, {0, 1, 0})};
    return std::make_shared<const geometry::Mesh>(std::move(mesh));
}

rigid_bodies::CollisionShapePtr makeBodyCollisionShape(RigidBodySettings::ShapeType shapeType,
                                                       const glm::dvec3& size,
                                                       const geometry::Mesh& mesh) {
    using enum RigidBodySettings::ShapeType;
    const bool isRound = size.x == size.z;
    if (shapeType == Box || shapeType == Die)
        return rigid_bodies::makeBoxShape(size);
    if (shapeType == Cylinder && isRound)
        return rigid_bodies::makeCylinderShape(size.x / 2, size.y);
    if (isRound &&
        ((shapeType == Sphere && size.x == size.y) || (shapeType == Capsule && size.y >= size.x)))
        return rigid_bodies::makeCapsuleShape(size.x / 2, size.y - size.x);
    return rigid_bodies::makeConvexHullShape(mesh.vertices);
}

} // namespace

glm::dvec3 dieFaceNormal(int number) {
    constexpr std::array<glm::dvec3, 3> lowFaces{{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}};
    return number <= 3 ? lowFaces.at(number - 1) : -lowFaces.at(6 - number);
}

std::pair<int, double> dieTopFace(const glm::dquat& orientation) {
    std::pair<int, double> top(1, -1);
    for (int number = 1; number <= 6; ++number) {
        if (const double rise = (orientation * dieFaceNormal(number)).y; rise > top.second)
            top = {number, rise};
    }
    return top;
}

geometry::MeshPtr unitMeshOfBody(const model::Document& document, const RigidBodySettings& body) {
    static const geometry::MeshPtr die = roundedCube();
    switch (body.shapeType) {
        using enum RigidBodySettings::ShapeType;
    case Title:
    case Box:
        return geometry::unitMesh(geometry::Primitive::Box);
    case Sphere:
        return geometry::unitMesh(geometry::Primitive::Sphere);
    case Cylinder:
        return geometry::unitMesh(geometry::Primitive::Cylinder);
    case Cone:
        return geometry::unitMesh(geometry::Primitive::Cone);
    case Die:
        return die;
    case Model:
        return model::resolveMesh(document.assets(),
                                  sim::meshAssetKey(body.mesh, body.meshMaterials));
    case Capsule:
        break;
    }
    const double halfLength = std::max(body.extent.y / body.extent.x - 1, 0.0);
    return scaleAndRecentre(geometry::capsuleMesh(halfLength), {0.5, 0.5 / (1 + halfLength), 0.5},
                            glm::dvec3(0));
}

BodyShapePtr buildBodyShape(const model::Document& document, const RigidBodySettings& body,
                            const glm::dvec3& scale) {
    // Rounding removes the error in a rotated scale, so that a sphere stays a sphere.
    const glm::dvec3 size =
        glm::clamp(glm::round(glm::abs(body.extent * scale) * 1e9) / 1e9, 1e-3, 1e4);
    const geometry::MeshPtr unit = unitMeshOfBody(document, body);
    const bool isAsymmetric = body.shapeType == RigidBodySettings::ShapeType::Cone ||
                              body.shapeType == RigidBodySettings::ShapeType::Model;
    const rigid_bodies::VolumeProperties volumeProperties =
        isAsymmetric ? rigid_bodies::computeVolumeProperties(*unit)
                     : rigid_bodies::VolumeProperties();

    BodyShape shape;
    shape.centreOfMass =
        volumeProperties.volume > 0 ? volumeProperties.centroid * size : glm::dvec3(0);
    shape.exterior = scaleAndRecentre(*unit, size, shape.centreOfMass);
    if (body.shapeType == RigidBodySettings::ShapeType::Die)
        shape.interior = scaleAndRecentre(buildDiePips(), size, shape.centreOfMass);
    shape.volume = std::max(rigid_bodies::computeVolumeProperties(*shape.exterior).volume, 0.0);
    shape.collisionShape = makeBodyCollisionShape(body.shapeType, size, *shape.exterior);
    shape.radius = geometry::worldBoundsOf(shape.exterior, glm::dmat4(1)).radius();
    return std::make_shared<const BodyShape>(std::move(shape));
}

std::vector<sim::Surface> sourceSurfacesOf(const model::Document& document,
                                           const RigidBodySettings& body, Ticks time) {
    const model::Object* source = body.hasParts() ? document.findReferenced(body.source) : nullptr;
    return source ? sim::presentWithoutState({document, *source, time}).surfaces
                  : std::vector<sim::Surface>();
}

std::vector<BodyShapePtr> buildPartShapes(const model::Document& document,
                                          const RigidBodySettings& body, const glm::dvec3& scale) {
    constexpr double minPartFraction = 1e-4;
    const glm::dvec3 size = glm::clamp(glm::abs(scale), 1e-3, 1e4);
    const std::vector<sim::Surface> parts = sourceSurfacesOf(document, body, 0);
    double totalVolume = 0;
    for (const sim::Surface& part : parts)
        totalVolume += rigid_bodies::computeVolumeProperties(*part.mesh).volume;

    std::vector<BodyShapePtr> shapes;
    for (const sim::Surface& part : parts) {
        const auto [volume, centroid] = rigid_bodies::computeVolumeProperties(*part.mesh);
        if (!(volume > std::max(minPartFraction * totalVolume, 0.0))) {
            shapes.emplace_back();
            continue;
        }
        const geometry::MeshPtr mesh = scaleAndRecentre(*part.mesh, size, centroid * size);
        shapes.push_back(std::make_shared<const BodyShape>(BodyShape{
            rigid_bodies::makeConvexHullShape(mesh->vertices), mesh, nullptr, centroid * size,
            volume / totalVolume, geometry::worldBoundsOf(mesh, glm::dmat4(1)).radius(),
            volume * size.x * size.y * size.z}));
    }
    return shapes;
}

std::int64_t shardCountOf(const BodyShape& shape, const RigidBodySettings& body) {
    return std::max<std::int64_t>(
        2, std::llround(static_cast<double>(body.shardCount) * shape.massFraction));
}

/// The shape's volume is divided among a grid of sample points that fills its bounding box.
void addBuoyancy(const sim::Influences& influences, const BodyShape& shape, double mass,
                 const rigid_bodies::RigidBodyKinematics& motion,
                 rigid_bodies::ExternalForces& forces) {
    constexpr int across = 4;
    constexpr double points = across * across * across;
    constexpr double maxLiftToWeight = 25;

    // A thinner body would bob faster than the substeps can resolve.
    constexpr double minLayerThickness = 0.01;
    const geometry::Bounds box =
        geometry::worldBoundsOf(shape.isShard ? shape.interior : shape.exterior, glm::dmat4(1));
    if (box.empty())
        return;
    const glm::dvec3 cell = (box.max - box.min) / double{across};
    const glm::dmat3 axes = glm::mat3_cast(motion.orientation);
    const double thickness =
        std::max(glm::dot(glm::abs(glm::transpose(axes)[1]), cell), minLayerThickness);

    for (const sim::Water& water : influences.waters) {
        const double lift = std::min(water.density * shape.volume / mass, maxLiftToWeight) / points;
        for (int i = 0; i < points; ++i) {
            const glm::dvec3 arm =
                axes *
                (box.min +
                 cell * (glm::dvec3(i % across, i / across % across, i / (across * across)) + 0.5));
            const std::optional<dynamics::KinematicState> surface =
                water.surfaceAt(motion.position + arm);
            const double submerged =
                surface ? std::clamp((surface->position.y - motion.position.y - arm.y) / thickness +
                                         0.5,
                                     0.0, 1.0)
                        : 0;
            if (!surface || submerged == 0)
                continue;
            const double drag = water.drag * submerged * lift;
            forces.acceleration +=
                surface->velocity * drag - influences.gravity * (submerged * lift);
            forces.torque -= glm::cross(arm, influences.gravity) * (submerged * lift * mass);
            forces.drag += drag;
            forces.angularDrag += drag;
        }
    }
}

std::vector<BodyShapePtr> fractureShape(const BodyShape& shape, const RigidBodySettings& body,
                                        const glm::dvec3& focus, std::uint64_t seed) {
    const geometry::Mesh& mesh = *shape.exterior;
    if (!(shape.volume > 0) || mesh.triangleCount() > maxFractureTriangles)
        return {};

    const int tries = 1 + static_cast<int>(std::lround(6 * body.focus * body.focus));
    std::vector<BodyShapePtr> shapes;
    for (rigid_bodies::Shard& shard : rigid_bodies::voronoiFracture(
             mesh, rigid_bodies::sampleFractureSites(mesh, shardCountOf(shape, body), focus, tries,
                                                     seed))) {
        BodyShape piece{nullptr,
                        scaleAndRecentre(std::move(shard.exterior), glm::dvec3(1),
                                         shard.volumeProperties.centroid),
                        scaleAndRecentre(std::move(shard.interior), glm::dvec3(1),
                                         shard.volumeProperties.centroid),
                        shard.volumeProperties.centroid,
                        shard.volumeProperties.volume / shape.volume * shape.massFraction};
        std::vector<geometry::Vertex> corners = piece.exterior->vertices;
        corners.insert(corners.end(), piece.interior->vertices.begin(),
                       piece.interior->vertices.end());
        for (const geometry::Vertex& corner : corners)
            piece.radius = std::max<double>(piece.radius, glm::length(corner.position));

        // The collision hulls are shrunk slightly, so that neighbouring shards do not start in
        // contact.
        for (geometry::Vertex& corner : corners)
            corner.position *= 0.96F;
        piece.collisionShape = rigid_bodies::makeConvexHullShape(corners);
        piece.volume = shard.volumeProperties.volume;
        piece.isShard = true;
        shapes.push_back(std::make_shared<const BodyShape>(std::move(piece)));
    }
    return shapes;
}

} // namespace ember::physics
