#include "kinds/physics/joint.h"

#include "kinds/physics/physics.h"
#include "model/property_table.h"

namespace ember {
namespace {

Properties jointProperties() {
    using namespace table;
    using Own = JointSettings;
    return properties<Own>({
        choice("type", &Own::type, {"hinge", "point"})
            .section("Joint")
            .optionLabels({{"point", "Ball and socket"}})
            .keywords("constraint, point, pivot")
            .help("A hinge rotates about the joint's Z axis. A ball and socket rotates in any "
                  "direction."),
        reference("body", &Own::body, ObjectRole::RigidBody)
            .help("The rigid body to hold. It is anchored where the joint is at time 0."),
        reference("other", &Own::other, ObjectRole::RigidBody)
            .label("Connected body")
            .blank("The world")
            .keywords("to, anchor")
            .help("The second rigid body. With none, the first hangs from the joint itself and "
                  "follows the joint's keys."),
        flag("holds", &Own::holds)
            .label("Enabled")
            .keyable()
            .keywords("holds, break")
            .help("Turns the joint on. Key it off to release the body."),
        range("limits", &Own::limits)
            .label("Angle limits")
            .span()
            .unit("°")
            .within(-180, 180)
            .dragStep(0.5)
            .keyable()
            .when(isHinge)
            .keywords("range")
            .help("Limits how far the body can rotate from its starting angle."),
        number("motor_speed", &Own::motorSpeed)
            .unit("°/s")
            .within(-20'000, 20'000)
            .dragStep(1)
            .keyable()
            .when(isHinge)
            .keywords("target velocity, drive")
            .help("The angular speed at which the motor tries to turn the body."),
        number("motor_torque", &Own::motorTorque)
            .unit("N·m")
            .atLeast(0)
            .keyable()
            .when(isHinge)
            .keywords("force, drive")
            .help("The most torque that the motor can apply. 0 turns the motor off."),
    });
}

} // namespace

bool isJointOn(const Object& object, const ObjectId& body) {
    if (&object.kind() != &jointKind())
        return false;
    const auto& joint = object.stored<JointSettings>();
    return joint.body == body || joint.other == body;
}

std::vector<RigidJoint> jointsAmong(const Step& step, const JointedBodies& bodies) {
    // The document without simulated poses gives each joint's initial transform.
    const Document unstaged = step.document.posed(nullptr);

    std::map<ObjectId, RigidJoint> joints;
    for (const ObjectPtr& object : step.document.objects()) {
        if (&object->kind() != &jointKind())
            continue;
        const auto joint = object->settingsAt<JointSettings>(step.whole.middle());
        if (!joint.holds || !bodies.contains(joint.body) ||
            (!joint.other.empty() && !bodies.contains(joint.other)))
            continue;

        const Pose outset = rigidPose(unstaged, *object, 0);
        const Pose now = rigidPose(step.document, *object, step.until);
        const auto endOn = [&](const ObjectId& id) -> RigidJoint::End {
            if (id.empty())
                return {std::nullopt, now.position(), now.orientation};
            const auto& [index, motion] = bodies.at(id);
            const glm::dquat undo = glm::conjugate(motion.orientation);
            return {index, undo * (outset.position() - motion.position), undo * outset.orientation};
        };
        const glm::dvec2 limits = glm::radians(glm::dvec2(joint.limits.min, joint.limits.max));
        if (glm::length(outset.position()) + glm::length(now.position()) < largestNumber)
            joints[object->id] = {{endOn(joint.body), endOn(joint.other)},
                                  isHinge(joint),
                                  joint.limits == JointSettings().limits ? std::nullopt
                                                                         : std::optional(limits),
                                  glm::radians(joint.motorSpeed),
                                  joint.motorTorque};
    }
    std::vector<RigidJoint> all;
    all.reserve(joints.size());
    for (const auto& entry : joints)
        all.push_back(entry.second);
    return all;
}

const Kind& jointKind() {
    static const Kind kind =
        makeKind<JointSettings>(
            "joint", "A constraint that connects a rigid body to another body, or to the world.",
            jointProperties())

            .offering({{"Joint", "joint", JointSettings{}, {0, 2.5, 0}}}, "Physics");
    return kind;
}

} // namespace ember
