#pragma once

#include "kinds/physics/body.h"

namespace ember {

/// The settings of a joint between rigid bodies. `joint.cpp` describes each member.
struct JointSettings {
    enum class Type { Hinge, Point };

    Type type = Type::Hinge;
    ObjectId body;
    ObjectId other;
    bool holds = true;
    Range limits{-180, 180};
    double motorSpeed = 0;
    double motorTorque = 0;
};

inline bool isHinge(const JointSettings& joint) {
    return joint.type == JointSettings::Type::Hinge;
}

/// For each unbroken body: its index in the physics world, and its state at time 0.
using JointedBodies = std::map<ObjectId, std::pair<std::size_t, RigidMotion>>;

bool isJointOn(const Object& object, const ObjectId& body);

/// The scene's joints that are enabled during a step, in order of id.
std::vector<RigidJoint> jointsAmong(const Step& step, const JointedBodies& bodies);

} // namespace ember
