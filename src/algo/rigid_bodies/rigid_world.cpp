#include "algo/rigid_bodies/rigid_world.h"

#include "algo/rigid_bodies/bullet_maths.h"
#include "algo/rigid_bodies/conjugate_gradient_solver.h"
#include "core/portable_math.h"

#include <btBulletDynamicsCommon.h>

#include <deque>
#include <utility>

namespace ember::rigid_bodies {
namespace {

constexpr double maxRigidSubstep = 1.0 / 240;
constexpr int rigidSolverIterations = 40;

/// The pools are small because they are allocated on every step. When they are full, Bullet uses
/// the heap.
btDefaultCollisionConstructionInfo smallBulletPools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 16;
    return info;
}

double thicknessOf(const btCollisionShape& shape) {
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    const btVector3 size = high - low;
    return size[size.minAxis()];
}

class RigidWorld {
public:
    RigidWorld(std::span<RigidBody> bodies, std::span<const RigidJoint> joints, double substep)
        : bodies_(bodies), substep_(substep) {
        configuration_.setConvexConvexMultipointIterations();
        world_.getDispatchInfo().m_deterministicOverlappingPairs = true;
        world_.getDispatchInfo().m_allowedCcdPenetration = 1e-3;
        btContactSolverInfo& info = world_.getSolverInfo();
        info.m_numIterations = rigidSolverIterations;
        info.m_leastSquaresResidualThreshold = 1e-12;
        info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
        info.m_warmstartingFactor = 1;

        // Split impulses resolve penetration by moving bodies directly, so that no body gains
        // speed.
        info.m_splitImpulsePenetrationThreshold = 0;
        for (RigidBody& body : bodies)
            add(body);
        for (const RigidJoint& joint : joints)
            add(joint);
    }

    ~RigidWorld() {
        for (const auto& constraint : constraints_)
            world_.removeConstraint(constraint.get());
    }

    RigidWorld(const RigidWorld&) = delete;
    RigidWorld& operator=(const RigidWorld&) = delete;

    void step() {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const RigidBody& body = bodies_[i];
            btRigidBody& bulletBody = bulletBodies_[i];
            ExternalForces forces = body.forces;
            if (body.addForces)
                body.addForces(body.motion, forces);
            bulletBody.setLinearVelocity(toBullet(body.motion.velocity) *
                                         portable::exp(-forces.drag * substep_));
            bulletBody.setAngularVelocity(toBullet(body.motion.angularVelocity) *
                                          portable::exp(-forces.angularDrag * substep_));
            bulletBody.setGravity(toBullet(forces.acceleration));
            bulletBody.applyTorque(toBullet(forces.torque));
        }
        world_.stepSimulation(substep_, 0);
        for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
            for (const int side : {0, 1})
                recordImpact(*dispatcher_.getManifoldByIndexInternal(i), side);
        }
        for (std::size_t i = 0; i < bodies_.size(); ++i)
            readBack(bodies_[i], bulletBodies_[i]);
    }

private:
    void add(RigidBody& body) {
        body.impact.reset();
        btVector3 inertia(0, 0, 0);
        if (body.mass > 0)
            body.shape->calculateLocalInertia(body.mass, inertia);
        btRigidBody& bulletBody = bulletBodies_.emplace_back(
            body.mass, nullptr, const_cast<btCollisionShape*>(body.shape.get()), inertia);
        bulletBody.setUserIndex(static_cast<int>(bulletBodies_.size()) - 1);
        bulletBody.setCenterOfMassTransform(
            toBullet(body.motion.position, body.motion.orientation));
        bulletBody.setFriction(std::sqrt(body.friction));
        bulletBody.setRestitution(std::sqrt(body.restitution));
        if (body.mass > 0) {
            const double thickness = thicknessOf(*body.shape);
            bulletBody.setActivationState(DISABLE_DEACTIVATION);
            bulletBody.setCcdMotionThreshold(thickness / 4);
            bulletBody.setCcdSweptSphereRadius(thickness * 0.3);
        } else if (body.motion.velocity != glm::dvec3(0) ||
                   body.motion.angularVelocity != glm::dvec3(0)) {
            // Bullet would work out a kinematic body's velocity itself, unless it were asleep.
            bulletBody.setCollisionFlags(bulletBody.getCollisionFlags() |
                                         btCollisionObject::CF_KINEMATIC_OBJECT);
        }
        world_.addRigidBody(&bulletBody);
    }

    void add(const RigidJoint& joint) {
        const auto anchorBody = [this](const RigidJoint::Anchor& anchor) -> btRigidBody& {
            return anchor.body ? bulletBodies_[*anchor.body] : ground_;
        };
        const auto& [a, b] = joint.anchors;
        if (anchorBody(a).getInvMass() + anchorBody(b).getInvMass() == 0 || a.body == b.body)
            return;
        if (joint.isHinge) {
            auto hinge = std::make_unique<btHingeConstraint>(anchorBody(a), anchorBody(b),
                                                             toBullet(a.position, a.orientation),
                                                             toBullet(b.position, b.orientation));
            if (joint.limits)
                hinge->setLimit(joint.limits->x, joint.limits->y);
            hinge->enableAngularMotor(joint.motorTorque > 0, joint.motorSpeed,
                                      joint.motorTorque * substep_);
            constraints_.push_back(std::move(hinge));
        } else {
            constraints_.push_back(std::make_unique<btPoint2PointConstraint>(
                anchorBody(a), anchorBody(b), toBullet(a.position), toBullet(b.position)));
        }
        world_.addConstraint(constraints_.back().get(), true);
    }

    /// Runs before `readBack`, so `bodies_` still holds the motions from before the substep.
    void recordImpact(const btPersistentManifold& manifold, int side) {
        const int index = (side == 0 ? manifold.getBody0() : manifold.getBody1())->getUserIndex();
        RigidBody& body = bodies_[index];
        const RigidBody& other =
            bodies_[(side == 0 ? manifold.getBody1() : manifold.getBody0())->getUserIndex()];
        Impact impact{{}, {}, 0, 0, body.motion.velocity};
        double applied = 0;
        for (int i = 0; i < manifold.getNumContacts(); ++i) {
            const btManifoldPoint& contact = manifold.getContactPoint(i);
            const glm::dvec3 point = fromBullet(contact.getPositionWorldOnB());
            const glm::dvec3 normal =
                fromBullet(contact.m_normalWorldOnB) * (side == 0 ? 1.0 : -1.0);
            const auto velocityOf = [&](const RigidBodyKinematics& motion) {
                return motion.velocity +
                       glm::cross(motion.angularVelocity, point - motion.position);
            };
            const double speed =
                glm::dot(velocityOf(other.motion) - velocityOf(body.motion), normal);
            applied += contact.getAppliedImpulse();
            if (contact.getAppliedImpulse() > 0 && speed > impact.speed)
                std::tie(impact.point, impact.normal, impact.speed) =
                    std::tuple(point, normal, speed);
        }
        const auto inverseMass = [](const RigidBody& each) {
            return each.mass > 0 ? 1 / each.mass : 0;
        };
        impact.impulse = impact.speed / std::max(inverseMass(body) + inverseMass(other), 1e-9);
        if (impact.speed <= body.minImpactSpeed ||
            (body.impact && body.impact->impulse >= impact.impulse))
            return;

        body.impact = impact;
        const glm::dvec3 tilted =
            geometry::fromRotationVector(std::exchange(body.impactTilt, {})) * impact.normal;
        bulletBodies_[index].applyImpulse(toBullet((tilted - impact.normal) * applied),
                                          toBullet(impact.point - body.motion.position));
    }

    void readBack(RigidBody& body, btRigidBody& bulletBody) const {
        RigidBodyKinematics& motion = body.motion;
        if (body.mass == 0) {
            motion.position += motion.velocity * substep_;
            motion.orientation = geometry::fromRotationVector(motion.angularVelocity * substep_) *
                                 motion.orientation;
            bulletBody.setWorldTransform(toBullet(motion.position, motion.orientation));
            return;
        }
        const btQuaternion rotation = bulletBody.getOrientation();
        motion = {
            fromBullet(bulletBody.getCenterOfMassPosition()),
            glm::normalize(glm::dquat(rotation.w(), rotation.x(), rotation.y(), rotation.z())),
            fromBullet(bulletBody.getLinearVelocity()),
            fromBullet(bulletBody.getAngularVelocity())};
    }

    std::span<RigidBody> bodies_;
    double substep_;

    // The world is declared last, so that it is destroyed first.
    std::deque<btRigidBody> bulletBodies_;
    btRigidBody ground_{0, nullptr, nullptr};
    std::vector<std::unique_ptr<btTypedConstraint>> constraints_;
    btDefaultCollisionConfiguration configuration_{smallBulletPools()};
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    ConjugateGradientSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

/// Only dynamic bodies have continuous collision detection, so a kinematic body must not cross the
/// thinnest dynamic body in one substep.
int substepsFor(std::span<const RigidBody> bodies, double seconds) {
    constexpr double maxSpeedSubsteps = 64;
    double thinnest = 1;
    double fastest = 0;
    for (const RigidBody& body : bodies) {
        btVector3 centre;
        double radius = 0;
        body.shape->getBoundingSphere(centre, radius);
        if (body.mass > 0)
            thinnest = std::min(thinnest, std::max(thicknessOf(*body.shape), 0.02));
        else
            fastest = std::max(fastest, glm::length(body.motion.velocity) +
                                            glm::length(body.motion.angularVelocity) * radius);
    }
    return static_cast<int>(
        std::ceil(std::max({1.0, seconds / maxRigidSubstep - 1e-6,
                            std::min(2 * fastest * seconds / thinnest, maxSpeedSubsteps)})));
}

} // namespace

void stepRigidBodies(std::span<RigidBody> bodies, std::span<const RigidJoint> joints,
                     double seconds) {
    const int substeps = substepsFor(bodies, seconds);
    RigidWorld world(bodies, joints, seconds / substeps);
    for (int i = 0; i < substeps; ++i)
        world.step();
}

} // namespace ember::rigid_bodies
