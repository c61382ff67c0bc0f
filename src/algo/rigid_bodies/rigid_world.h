#pragma once

#include "algo/collision/obstacle.h"
#include "algo/geometry/rotation.h"

#include <functional>
#include <span>

class btCollisionShape;

/// Rigid bodies, by Bullet. Its world is built afresh for each step from plain data, because that
/// is the only way to rewind it exactly.
namespace ember {

/// About its centre of mass. It never changes, so worlds on any thread can share it.
using Hull = std::shared_ptr<const btCollisionShape>;

Hull boxHull(const glm::dvec3& extent);
Hull cylinderHull(double radius, double height);

/// With no straight part, it is a ball.
Hull capsuleHull(double radius, double straight);

/// Many points are thinned to a few dozen.
Hull convexHull(std::span<const Vertex> vertices);

/// Where a body is and how it moves.
struct RigidMotion {
    glm::dvec3 position{0};
    glm::dquat orientation = noRotation;
    glm::dvec3 velocity{0};
    glm::dvec3 spin{0}; ///< Radians a second, about the world's axes.
};

struct Impact {
    glm::dvec3 point;
    glm::dvec3 normal; ///< Into the body.
    double speed;      ///< At which the two surfaces closed.
    double impulse;    ///< That speed times the pair's reduced mass, however the solver spreads it.
    glm::dvec3 velocityBefore;
};

/// What acts on a body besides its contacts.
struct RigidLoad {
    glm::dvec3 acceleration{0};
    glm::dvec3 torque{0};
    double drag = 0;     ///< Per second.
    double spinDrag = 0; ///< The same.
};

struct RigidBody {
    Hull hull;
    RigidMotion motion;
    double mass = 0; ///< With none, it keeps to its motion whatever it meets.

    /// Between two bodies, each of these is the geometric mean of theirs.
    double friction = 0.5;
    double restitution = 0;

    RigidLoad load{};

    /// Adds what changes too quickly with its place to hold for a whole step.
    std::function<void(const RigidMotion&, RigidLoad&)> addLoad{};

    /// The least speed of closing that counts as an impact.
    double impactSpeed = 0.5;

    /// A rotation vector. The first impact acts as if its surface were tilted by it.
    glm::dvec3 tilt{0};

    std::optional<Impact> impact{}; ///< The hardest of the last step.
};

/// A collider as a body with no mass; nothing if it is flattened away or out of the others' reach.
/// A box or a ball is solid unless one of them is inside it, and a plane is if none is under it.
std::optional<RigidBody> bodyOf(const ObstacleShape& shape, double seconds,
                                std::span<const RigidBody> others);

struct RigidJoint {
    /// In a body's own space, or else in the world. A hinge turns about its Z axis.
    struct End {
        std::optional<std::size_t> body;
        glm::dvec3 position;
        glm::dquat orientation;
    };

    std::array<End, 2> ends;
    bool isHinge = false;
    std::optional<glm::dvec2> limits{}; ///< Radians.
    double motorSpeed = 0;              ///< Radians a second.
    double motorTorque = 0;
};

void stepRigidBodies(std::span<RigidBody> bodies, std::span<const RigidJoint> joints,
                     double seconds);

} // namespace ember
