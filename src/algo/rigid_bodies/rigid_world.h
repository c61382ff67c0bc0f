#pragma once

#include "algo/collision/obstacle.h"
#include "algo/geometry/rotation.h"

#include <functional>
#include <span>

class btCollisionShape;

/// Rigid body dynamics using Bullet. The Bullet world is rebuilt from plain data for each step,
/// because that is the only way to rewind it exactly.
namespace ember::rigid_bodies {

/// A collision shape with its centre of mass at the origin. It is immutable, so worlds on any
/// thread can share it.
using CollisionShapePtr = std::shared_ptr<const btCollisionShape>;

CollisionShapePtr makeBoxShape(const glm::dvec3& extent);
CollisionShapePtr makeCylinderShape(double radius, double height);

/// A `cylinderLength` of zero gives a sphere.
CollisionShapePtr makeCapsuleShape(double radius, double cylinderLength);

/// A hull with many points is simplified to a few dozen.
CollisionShapePtr makeConvexHullShape(std::span<const geometry::Vertex> vertices);

/// Where a body is and how it moves.
struct RigidBodyKinematics {
    glm::dvec3 position{0};
    glm::dquat orientation = geometry::identityRotation;
    glm::dvec3 velocity{0};
    glm::dvec3 angularVelocity{0}; ///< Radians per second, about the world's axes.
};

/// A collision, as seen by one of the two bodies.
struct Impact {
    glm::dvec3 point;
    glm::dvec3 normal; ///< Into the body.
    double speed;      ///< The closing speed of the two surfaces.
    /// The closing speed times the pair's reduced mass, independent of how the solver distributes
    /// the impulse.
    double impulse;
    glm::dvec3 velocityBefore;
};

/// The forces on a body other than those from contacts.
struct ExternalForces {
    glm::dvec3 acceleration{0};
    glm::dvec3 torque{0};
    double drag = 0;        ///< Per second.
    double angularDrag = 0; ///< Per second.
};

/// A body's shape, material and state, which `stepRigidBodies` updates in place.
struct RigidBody {
    CollisionShapePtr shape;
    RigidBodyKinematics motion;
    /// A mass of zero makes the body kinematic: collisions do not affect its motion.
    double mass = 0;

    /// A contact uses the geometric mean of the two bodies' friction, and of their restitution.
    double friction = 0.5;
    double restitution = 0;

    ExternalForces forces{};

    /// Called on every substep to add forces that vary too quickly with position to be held
    /// constant for a whole step.
    std::function<void(const RigidBodyKinematics&, ExternalForces&)> addForces{};

    /// The minimum closing speed that counts as an impact.
    double minImpactSpeed = 0.5;

    /// A rotation vector that tilts the contact normal of the first impact.
    glm::dvec3 impactTilt{0};

    std::optional<Impact> impact{}; ///< The hardest impact of the last step.
};

/// Converts a collider to a kinematic body. Returns nothing if its transform is degenerate, or if
/// it is a mesh too far from `others` to touch them. A box, sphere or capsule is solid unless a
/// dynamic body is inside it, and a plane has thickness unless a dynamic body is under it.
std::optional<RigidBody> makeColliderBody(const collision::ObstacleShape& shape, double seconds,
                                          std::span<const RigidBody> others);

/// A ball joint or a hinge between two bodies, or between a body and the world.
struct RigidJoint {
    /// A frame in the body's local space, or in world space if there is no body. A hinge rotates
    /// about the frame's Z axis.
    struct Anchor {
        std::optional<std::size_t> body;
        glm::dvec3 position;
        glm::dquat orientation;
    };

    std::array<Anchor, 2> anchors;
    bool isHinge = false;
    std::optional<glm::dvec2> limits{}; ///< Radians.
    double motorSpeed = 0;              ///< Radians per second.
    double motorTorque = 0;
};

void stepRigidBodies(std::span<RigidBody> bodies, std::span<const RigidJoint> joints,
                     double seconds);

} // namespace ember::rigid_bodies
