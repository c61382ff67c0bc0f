#pragma once

#include "algo/rigid_bodies/rigid_world.h"
#include "sim/capabilities.h"
#include "sim/surface.h"
#include "sim/surface_settings.h"

namespace ember::physics {

/// The settings of a rigid body. `rigid_body_properties.cpp` describes each member.
struct RigidBodySettings {
    enum class ShapeType { Box, Sphere, Cylinder, Cone, Capsule, Die, Model, Title };
    enum class BreakMode { Never, AtTime, OnImpact };

    ShapeType shapeType = ShapeType::Box;
    std::string mesh = "rock";
    model::ObjectId source;
    glm::dvec3 extent{1};
    image::Color color{0.8, 0.8, 0.8, 1};
    double gloss = 0;
    sim::MeshMaterials meshMaterials = sim::MeshMaterials::Ignore;
    sim::MaterialSettings material;
    glm::dvec3 copies{1};
    glm::dvec3 gap{0};
    double stagger = 0;
    double randomShade = 0;

    double mass = 1;
    double friction = 0.6;
    double restitution = 0.2;
    double angularDrag = 0.1;
    bool collides = false;

    double releaseTime = 0;
    glm::dvec3 velocity{0};
    glm::dvec3 angularVelocity{0};

    double minImpactSpeed = 0.5;
    model::ObjectId impactEmitter;
    std::int64_t impactCount = 20;
    double soundRange = 0;
    double impactSquash = 0;
    double wobbleFrequency = 7;

    BreakMode breakMode = BreakMode::Never;
    double breakTime = 1;
    double breakImpulse = 2;
    std::int64_t shardCount = 30;
    double focus = 0.5;
    double burstSpeed = 0;
    image::Color interiorColor{0.85, 0.6, 0.45, 1};
    model::ObjectId dustEmitter;
    std::int64_t dustCount = 4;
    std::int64_t seed = 0;

    static constexpr std::size_t maxPieces = 2000;

    /// Whether it has a piece for each letter or region of `source`.
    bool hasParts() const { return shapeType == ShapeType::Title; }

    glm::ivec3 grid() const { return hasParts() ? glm::dvec3(1) : glm::round(copies); }

    /// Whether it starts as one piece, which the object's transform follows.
    bool isSingle() const { return !hasParts() && copyCount() == 1; }

    std::size_t copyCount() const {
        return static_cast<std::size_t>(grid().x) * grid().y * grid().z;
    }
};

model::Properties rigidBodyProperties();

/// The body's mesh at unit size, before it is scaled by `extent`.
geometry::MeshPtr unitMeshOfBody(const model::Document& document, const RigidBodySettings& body);

/// The collision shape and meshes of a body or a shard, at full size, with the origin at its centre
/// of mass.
struct BodyShape {
    rigid_bodies::CollisionShapePtr collisionShape;
    geometry::MeshPtr exterior;
    geometry::MeshPtr interior; ///< A shard's broken faces, or a die's pips. It may be null.
    glm::dvec3 centreOfMass{0}; ///< Centre of mass in the source shape's space.
    double massFraction = 1;    ///< Fraction of the whole body's mass.
    double radius = 0;
    double volume = 0;
    bool isShard = false;
};
using BodyShapePtr = std::shared_ptr<const BodyShape>;

BodyShapePtr buildBodyShape(const model::Document& document, const RigidBodySettings& body,
                            const glm::dvec3& scale);

/// One shape for each part of the body's source, as it is at time 0. It is null for a part with
/// next to no volume.
std::vector<BodyShapePtr> buildPartShapes(const model::Document& document,
                                          const RigidBodySettings& body, const glm::dvec3& scale);

/// The surfaces of the body's source, one for each part.
std::vector<sim::Surface> sourceSurfacesOf(const model::Document& document,
                                           const RigidBodySettings& body, Ticks time);

/// A part has its share of the body's shards.
std::int64_t shardCountOf(const BodyShape& shape, const RigidBodySettings& body);

/// Breaks a shape into shards, which are smallest near `focus`, in the shape's space. The result is
/// empty if the mesh encloses no volume or has too many triangles.
std::vector<BodyShapePtr> fractureShape(const BodyShape& shape, const RigidBodySettings& body,
                                        const glm::dvec3& focus, std::uint64_t seed);

/// Adds the buoyancy and drag of any water that the shape is in.
void addBuoyancy(const sim::Influences& influences, const BodyShape& shape, double mass,
                 const rigid_bodies::RigidBodyKinematics& motion,
                 rigid_bodies::ExternalForces& forces);

/// The number on top of a die, and the cosine of that face's tilt.
std::pair<int, double> dieTopFace(const glm::dquat& orientation);

/// The outward normal of a die's face; `number` is from 1 to 6.
glm::dvec3 dieFaceNormal(int number);

} // namespace ember::physics
