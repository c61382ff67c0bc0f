#include "kinds/physics/authoring/physics_authoring.h"
#include "kinds/physics/joint.h"
#include "kinds/physics/physics.h"

namespace ember {
namespace {

class JointAuthoring : public Authoring {
public:
    /// Draws the joint, with a line to each body that it holds.
    Outline guide(const Moment& moment, const FrameObject& shown) const override {
        const auto joint = moment.object.settingsAt<JointSettings>(moment.time);
        Outline lines = isHinge(joint)
                            ? Outline{circleOutline({0, 0, 1}, 0.15), {{0, 0, -0.4}, {0, 0, 0.4}}}
                            : sphereOutline(0.1);
        const std::optional<glm::dmat4> intoJoint = inverseOf(shown.pose.matrix);
        for (const ObjectId& id : {joint.body, joint.other}) {
            if (const Object* held = moment.document.follow(id); held && joint.holds && intoJoint)
                lines.push_back(
                    {glm::dvec3(0),
                     transformPoint(*intoJoint,
                                    worldPose(moment.document, *held, moment.time).position())});
        }
        return lines;
    }

    /// Draws the arc through which a limited hinge lets its body's origin swing.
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

    Diagnostics doubts(const Document& document, const Object& object) const override {
        const auto& joint = object.stored<JointSettings>();
        if (joint.body.empty() || joint.body == joint.other)
            return {
                {"body", "the joint needs a body to connect to the world or to a different body"}};
        for (const Object* held : {document.follow(joint.body), document.follow(joint.other)}) {
            if (held && held->stored<BodySettings>().copyCount() > 1)
                return {{"body", "a joint cannot hold a body with copies"}};
        }
        return {};
    }
};

} // namespace

void registerJointAuthoring(AuthoringRegistry& registry) {
    registry.add<JointAuthoring>(jointKind());
}

} // namespace ember
