#pragma once

#include "kinds/physics/body.h"

namespace ember {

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

/// For each body that is in one piece: its place among the world's, and how it stood at time 0.
using JointedBodies = std::map<ObjectId, std::pair<std::size_t, RigidMotion>>;

bool isJointOn(const Object& object, const ObjectId& body);

/// The scene's joints that hold over a step, in order of id.
std::vector<RigidJoint> jointsAmong(const Step& step, const JointedBodies& bodies);

} // namespace ember
