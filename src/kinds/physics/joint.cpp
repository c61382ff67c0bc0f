#include "kinds/physics/joint.h"

#include "kinds/physics/physics.h"
#include "model/property_table.h"

namespace ember {
namespace {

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

bool isHinge(const JointSettings& joint) {
    return joint.type == JointSettings::Type::Hinge;
}

class JointBehaviour : public Behaviour {
public:
    /// It has an arm to each body that it holds.
    void present(const Moment& moment, FrameObject& shown) const override {
        const auto joint = moment.object.settingsAt<JointSettings>(moment.time);
        shown.guide = isHinge(joint)
                          ? Outline{circleOutline({0, 0, 1}, 0.15), {{0, 0, -0.4}, {0, 0, 0.4}}}
                          : sphereOutline(0.1);
        const std::optional<glm::dmat4> intoJoint = inverseOf(shown.pose.matrix);
        for (const ObjectId& id : {joint.body, joint.other}) {
            if (const Object* held = moment.document.follow(id); held && joint.holds && intoJoint)
                shown.guide.push_back(
                    {glm::dvec3(0),
                     transformPoint(*intoJoint,
                                    worldPose(moment.document, *held, moment.time).position())});
        }
    }

    /// The fan through which a limited hinge lets its body's origin swing.
    void explain(const Moment& moment, Insight& insight) const override {
        constexpr int pieces = 24;
        const auto joint = moment.object.settingsAt<JointSettings>(moment.time);
        const Object* body = moment.document.follow(joint.body);
        if (!body || !isHinge(joint) || joint.limits == JointSettings().limits)
            return;
        const Pose outset = rigidPose(moment.document, moment.object, 0);
        const Pose now = rigidPose(moment.document, moment.object, moment.time);
        const glm::dvec3 offset =
            glm::conjugate(outset.orientation) *
            (rigidPose(moment.document, *body, 0).position() - outset.position());
        const glm::dvec3 level(offset.x, offset.y, 0);
        const glm::dvec3 arm = glm::length(level) > 0.1 ? level : glm::dvec3(0.4, 0, 0);

        Polyline fan{now.position()};
        for (int i = 0; i <= pieces; ++i)
            fan.push_back(now.position() +
                          now.orientation *
                              fromEulerDegrees({0, 0, joint.limits.at(1.0 * i / pieces)}) * arm);
        fan.push_back(now.position());
        insight.marks.push_back({"Limits", markColor(1), {fan}, true});
    }

    Doubts doubts(const Document& document, const Object& object) const override {
        const auto& joint = object.stored<JointSettings>();
        if (joint.body.empty() || joint.body == joint.other)
            return {{"body", "it needs a body to hold, to the world or to another"}};
        for (const Object* held : {document.follow(joint.body), document.follow(joint.other)}) {
            if (held && held->stored<BodySettings>().copyCount() > 1)
                return {{"body", "a body with copies cannot be held"}};
        }
        return {};
    }
};

Properties jointProperties() {
    using namespace table;
    using Own = JointSettings;
    return properties<Own>({
        choice("type", &Own::type, {"hinge", "point"})
            .section("Joint")
            .help("A hinge turns about its Z axis, and a point any way."),
        reference("body", &Own::body, {"body"})
            .help("What it holds, at the place where the joint is at time 0."),
        reference("other", &Own::other, {"body"})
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
    Document unstaged = step.document;
    unstaged.setPerformances(nullptr);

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
            .doing<JointBehaviour>()
            .offering({{"Joint", "joint", JointSettings{}, {0, 2.5, 0}}}, "Physics");
    return kind;
}

} // namespace ember
