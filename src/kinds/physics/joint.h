#pragma once

#include "kinds/physics/rigid_body.h"

namespace ember::physics {

/// The settings of a joint between rigid bodies. `joint.cpp` describes each member.
struct JointSettings {
    enum class Type { Hinge, Point };

    Type type = Type::Hinge;
    model::ObjectId body;
    model::ObjectId other;
    bool enabled = true;
    model::Range limits{-180, 180};
    double motorSpeed = 0;
    double motorTorque = 0;
};

inline bool isHinge(const JointSettings& joint) {
    return joint.type == JointSettings::Type::Hinge;
}

/// For each unbroken body: its index in the physics world, and its state at time 0.
using JointedBodies =
    std::map<model::ObjectId, std::pair<std::size_t, rigid_bodies::RigidBodyKinematics>>;

bool isJointOn(const model::Object& object, const model::ObjectId& body);

/// The scene's joints that are enabled during a step, in order of id.
std::vector<rigid_bodies::RigidJoint> collectJoints(const sim::Step& step,
                                                    const JointedBodies& bodies);

} // namespace ember::physics
