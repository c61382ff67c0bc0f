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
            .help("A hinge turns about its Z axis, and a point any way."),
        reference("body", &Own::body, ObjectRole::RigidBody)
            .help("What it holds, at the place where the joint is at time 0."),
        reference("other", &Own::other, ObjectRole::RigidBody)
            .blank("The world")
            .label("To")
            .help("With none, the body hangs from the joint itself, wherever that is keyed."),
        flag("holds", &Own::holds).keyable().help("Key it off to let go."),
        range("limits", &Own::limits)
            .span()
            .unit("°")
            .within(-180, 180)
            .dragStep(0.5)
            .keyable()
            .when(isHinge)
            .help("How far the body may turn from how it starts."),
        number("motor_speed", &Own::motorSpeed)
            .unit("°/s")
            .within(-20'000, 20'000)
            .dragStep(1)
            .keyable()
            .when(isHinge)
            .help("How fast a motor tries to turn it."),
        number("motor_torque", &Own::motorTorque)
            .unit("N·m")
            .atLeast(0)
            .keyable()
            .when(isHinge)
            .help("How hard; 0 for no motor."),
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
    // For where each stood before anything had moved.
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
        makeKind<JointSettings>("joint", "Holds a rigid body to another, or to the world.",
                                jointProperties())

            .offering({{"Joint", "joint", JointSettings{}, {0, 2.5, 0}}}, "Physics");
    return kind;
}

} // namespace ember
