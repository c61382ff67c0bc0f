#include "kinds/physics/authoring/physics_authoring.h"
#include "kinds/physics/joint.h"
#include "kinds/physics/physics.h"

namespace ember::physics {
namespace {

class JointAuthoring : public authoring::Authoring {
public:
    /// Draws the joint, with a line to each body that it holds.
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& frameObject) const override {
        const auto joint = context.object.settingsAt<JointSettings>(context.time);
        geometry::Polylines lines =
            isHinge(joint) ? geometry::Polylines{geometry::circlePolyline({0, 0, 1}, 0.15),
                                                 {{0, 0, -0.4}, {0, 0, 0.4}}}
                           : geometry::wireSphere(0.1);
        const std::optional<glm::dmat4> intoJoint = geometry::tryInverse(frameObject.pose.matrix);
        for (const model::ObjectId& id : {joint.body, joint.other}) {
            if (const model::Object* held = context.document.findReferenced(id);
                held && joint.enabled && intoJoint)
                lines.push_back(
                    {glm::dvec3(0),
                     geometry::transformPoint(
                         *intoJoint,
                         sim::worldPose(context.document, *held, context.time).position())});
        }
        return lines;
    }

    /// Draws the arc through which a limited hinge lets its body's origin swing.
    void addOverlay(const sim::EvalContext& context, sim::DebugOverlay& overlay) const override {
        constexpr int segments = 24;
        const auto joint = context.object.settingsAt<JointSettings>(context.time);
        const model::Object* body = context.document.findReferenced(joint.body);
        if (!body || !isHinge(joint) || joint.limits == JointSettings().limits)
            return;
        const sim::Pose initialPose = sim::rigidPose(context.document, context.object, 0);
        const sim::Pose now = sim::rigidPose(context.document, context.object, context.time);
        const glm::dvec3 offset =
            glm::conjugate(initialPose.orientation) *
            (sim::rigidPose(context.document, *body, 0).position() - initialPose.position());
        const glm::dvec3 level(offset.x, offset.y, 0);
        const glm::dvec3 arm = glm::length(level) > 0.1 ? level : glm::dvec3(0.4, 0, 0);

        geometry::Polyline fan{now.position()};
        for (int i = 0; i <= segments; ++i)
            fan.push_back(now.position() + now.orientation *
                                               geometry::fromEulerDegrees(
                                                   {0, 0, joint.limits.lerp(1.0 * i / segments)}) *
                                               arm);
        fan.push_back(now.position());
        overlay.marks.push_back({"Limits", sim::markColor(1), {fan}, true});
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const auto& joint = object.stored<JointSettings>();
        if (joint.body.empty() || joint.body == joint.other)
            return {
                {"body", "the joint needs a body to connect to the world or to a different body"}};
        for (const model::Object* held :
             {document.findReferenced(joint.body), document.findReferenced(joint.other)}) {
            if (held && held->stored<RigidBodySettings>().copyCount() > 1)
                return {{"body", "a joint cannot hold a body with copies"}};
        }
        return {};
    }
};

} // namespace

void registerJointAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<JointAuthoring>(jointKind());
}

} // namespace ember::physics
