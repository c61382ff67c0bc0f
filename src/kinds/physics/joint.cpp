#include "kinds/physics/joint.h"

#include "kinds/physics/physics.h"
#include "model/property_table.h"

namespace ember::physics {
namespace {

model::Properties jointProperties() {
    using namespace model::table;
    using Own = JointSettings;
    return properties<Own>({
        choice("type", &Own::type, {"hinge", "point"})
            .section("Joint")
            .optionLabels({{"point", "Ball and socket"}})
            .keywords("constraint, point, pivot")
            .help("A hinge rotates about the joint's Z axis. A ball and socket rotates in any "
                  "direction."),
        reference("body", &Own::body, model::ObjectRole::RigidBody)
            .help("The rigid body to hold. It is anchored where the joint is at time 0."),
        reference("other", &Own::other, model::ObjectRole::RigidBody)
            .label("Connected body")
            .placeholder("The world")
            .keywords("to, anchor")
            .help("The second rigid body. With none, the first hangs from the joint itself and "
                  "follows the joint's keys."),
        flag("holds", &Own::enabled)
            .label("Enabled")
            .keyable()
            .keywords("holds, break")
            .help("Turns the joint on. Key it off to release the body."),
        range("limits", &Own::limits)
            .label("Angle limits")
            .interval()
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

bool isJointOn(const model::Object& object, const model::ObjectId& body) {
    if (&object.kind() != &jointKind())
        return false;
    const auto& joint = object.stored<JointSettings>();
    return joint.body == body || joint.other == body;
}

std::vector<rigid_bodies::RigidJoint> collectJoints(const sim::Step& step,
                                                    const JointedBodies& bodies) {
    // The document without simulated poses gives each joint's initial transform.
    const model::Document unposed = step.document.posed(nullptr);

    std::map<model::ObjectId, rigid_bodies::RigidJoint> joints;
    for (const model::ObjectPtr& object : step.document.objects()) {
        if (&object->kind() != &jointKind())
            continue;
        const auto joint = object->settingsAt<JointSettings>(step.interval.middle());
        if (!joint.enabled || !bodies.contains(joint.body) ||
            (!joint.other.empty() && !bodies.contains(joint.other)))
            continue;

        const sim::Pose initialPose = sim::rigidPose(unposed, *object, 0);
        const sim::Pose now = sim::rigidPose(step.document, *object, step.until);
        const auto anchorOn = [&](const model::ObjectId& id) -> rigid_bodies::RigidJoint::Anchor {
            if (id.empty())
                return {std::nullopt, now.position(), now.orientation};
            const auto& [index, motion] = bodies.at(id);
            const glm::dquat toLocal = glm::conjugate(motion.orientation);
            return {index, toLocal * (initialPose.position() - motion.position),
                    toLocal * initialPose.orientation};
        };
        const glm::dvec2 limits = glm::radians(glm::dvec2(joint.limits.min, joint.limits.max));
        if (glm::length(initialPose.position()) + glm::length(now.position()) <
            model::maxPropertyValue)
            joints[object->id] = {{anchorOn(joint.body), anchorOn(joint.other)},
                                  isHinge(joint),
                                  joint.limits == JointSettings().limits ? std::nullopt
                                                                         : std::optional(limits),
                                  glm::radians(joint.motorSpeed),
                                  joint.motorTorque};
    }
    std::vector<rigid_bodies::RigidJoint> all;
    all.reserve(joints.size());
    for (const auto& entry : joints)
        all.push_back(entry.second);
    return all;
}

const model::Kind& jointKind() {
    static const model::Kind kind =
        model::makeKind<JointSettings>(
            "joint", "A constraint that connects a rigid body to another body, or to the world.",
            jointProperties())

            .withTemplates({{"Joint", "joint", JointSettings{}, {0, 2.5, 0}}}, "Physics");
    return kind;
}

} // namespace ember::physics
