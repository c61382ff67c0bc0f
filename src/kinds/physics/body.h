#pragma once

#include "algo/rigid_bodies/rigid_world.h"
#include "sim/capabilities.h"

namespace ember {

/// The settings of a rigid body. `rigid_body_properties.cpp` describes each member.
struct BodySettings {
    enum class Form { Box, Sphere, Cylinder, Cone, Capsule, Die, Model };
    enum class Breaks { Never, AtTime, OnImpact };

    Form form = Form::Box;
    std::string mesh = "rock";
    glm::dvec3 extent{1};
    Color color{0.8, 0.8, 0.8, 1};
    double gloss = 0;
    glm::dvec3 copies{1};
    glm::dvec3 gap{0};
    double stagger = 0;
    double variety = 0;

    double mass = 1;
    double friction = 0.6;
    double restitution = 0.2;
    double spinDrag = 0.1;
    bool collides = false;

    double release = 0;
    glm::dvec3 velocity{0};
    glm::dvec3 spin{0};

    double impactSpeed = 0.5;
    ObjectId impactEmitter;
    std::int64_t impactCount = 20;
    double loudness = 0;
    double give = 0;
    double wobble = 7;

    Breaks breaks = Breaks::Never;
    double breakTime = 1;
    double breakImpulse = 2;
    std::int64_t shards = 30;
    double focus = 0.5;
    double burst = 0;
    Color insideColor{0.85, 0.6, 0.45, 1};
    ObjectId dust;
    std::int64_t dustCount = 4;
    std::int64_t seed = 0;

    static constexpr std::size_t mostPieces = 2000;

    glm::ivec3 grid() const { return glm::round(copies); }
    std::size_t copyCount() const {
        return static_cast<std::size_t>(grid().x) * grid().y * grid().z;
    }
};

Properties bodyProperties();

/// The body's mesh at unit size, before it is scaled by `extent`.
MeshPtr meshOfBody(const Document& document, const BodySettings& body);

/// The collision shape and meshes of a body or a shard, at full size, with the origin at its centre
/// of mass.
struct Lump {
    Hull hull;
    MeshPtr outside;
    MeshPtr inside;       ///< A shard's broken faces, or a die's pips. It may be null.
    glm::dvec3 centre{0}; ///< Centre of mass in the source shape's space.
    double share = 1;     ///< Fraction of the whole body's mass.
    double radius = 0;
    double volume = 0;
    bool isShard = false;
};
using LumpPtr = std::shared_ptr<const Lump>;

LumpPtr lumpOf(const Document& document, const BodySettings& body, const glm::dvec3& scale);

/// Breaks a shape into shards, which are smallest near `focus`, in the shape's space. The result is
/// empty if the mesh encloses no volume or has too many triangles.
std::vector<LumpPtr> shardsOf(const Lump& lump, const BodySettings& body, const glm::dvec3& focus,
                              std::uint64_t seed);

/// Adds the buoyancy and drag of any water that the shape is in.
void floatIn(const Surroundings& around, const Lump& lump, double mass, const RigidMotion& motion,
             RigidLoad& load);

/// The number on top of a die, and the cosine of that face's tilt.
std::pair<int, double> topFaceOf(const glm::dquat& orientation);

/// The outward normal of a die's face; `number` is from 1 to 6.
glm::dvec3 faceOfDie(int number);

} // namespace ember
